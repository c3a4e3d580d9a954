import type { Command } from 'commander';
import { Refusal } from '../../../core/errors.ts';
import { call } from '../api.ts';
import { clientCommand, print } from '../command.ts';
import { decided } from '../views/decision.ts';

export function decide(program: Command): void {
  clientCommand(program, 'decide <decision> [choice]', 'answer a question, plan, completion or proposal', [
    'decide D-7 o1',
    'decide D-7 recommended --remember',
    'decide D-7 --note "Use whichever is cheaper."',
    'decide D-8 send_back --note "The export still fails."',
    'decide D-9 merge --into T-4',
  ])
    .option(
      '--choice <choice>',
      'question: o1 to o4, recommended; plan: approve, revise; completion: accept, send_back; proposal: accept, merge, reject',
    )
    .option('-m, --note <text>', 'answers a question by itself; revise and send_back need one')
    .option('--remember', "keep a question's answer for the project's later tasks")
    .option('--into <task>', 'the task that a proposal is merged into')
    .option(
      '--unmet <count>',
      'accept work with this many unmet items, though some came up during its review',
    )
    .action(async (decision: string, choice: string | undefined, { json, ...answer }) => {
      if (choice && answer.choice)
        throw new Refusal('validation', 'The choice is given twice. Give it once.');
      print({ json }, await call('decide', { decision, choice, ...answer }), decided);
    });
}
