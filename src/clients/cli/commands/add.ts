import type { Command, OptionValues } from 'commander';
import { call } from '../api.ts';
import { clientCommand, print } from '../command.ts';
import { projectOfThisFolder } from '../folder-project.ts';
import { placeFields, taskFields, withPlaceOptions, withTaskOptions } from '../task-options.ts';
import { agentMark, dim, hanging, lines, wrapped } from '../text.ts';
import { taskFacts, unservedNotes } from '../views/task.ts';

/** A subtask has its parent's. */
async function projectOf({ project, parent }: OptionValues): Promise<string | undefined> {
  if (project === false) return undefined;
  return project ?? (parent ? undefined : projectOfThisFolder());
}

export function add(program: Command): void {
  const command = withTaskOptions(
    clientCommand(program, 'add <title...>', 'add a task; with --agent, queue it for agents', [
      'add "Fix the flaky login test" --agent -c "It passes 50 times"',
      'add "Upgrade Postgres" --agent --needs-plan --due "friday 17:00"',
      'add "Announce it" --after T-4,T-5 --description - < notes.md',
      'add "Water the plants" --date today --repeat weekly',
    ]),
  );
  withPlaceOptions(command)
    .option('--no-project', 'not the project that nightdesk.yaml names for this folder')
    .option('--propose', 'it waits in the inbox until a person accepts it')
    .option('--source <kind:reference>', 'where it came from; one source makes one task')
    .option('--requested-by <name>', 'who asked for it')
    .option('--return-to <webhook>', 'the webhook that hears the outcome')
    .action(async (title: string[], options) => {
      const result = await call('add_task', {
        title: title.join(' '),
        ...(await taskFields(options)),
        project: await projectOf(options),
        ...placeFields(options),
        acceptance_criteria: options.criterion,
        labels: options.label,
        references: options.reference,
        propose: options.propose,
        source: options.source,
        requested_by: options.requestedBy,
        return_to: options.returnTo,
      });
      print(options, result, (added) => {
        if ('note' in added) return wrapped(added.note);
        const { task, decision } = added;
        return lines(
          hanging(
            `${options.dryRun ? 'Would add' : 'Added'} ${task.ref}  `,
            agentMark(task.by_agent) + task.title,
          ),
          dim(wrapped(taskFacts(task))),
          unservedNotes([task]),
          decision && `It is a proposal until a person accepts ${decision.ref}.`,
        );
      });
    });
}
