import { text } from 'node:stream/consumers';
import { type Command, Option } from 'commander';
import { call } from '../api.ts';
import { clientCommand, listed, print, repeated } from '../command.ts';
import { agentMark, dim, hanging, lines, wrapped } from '../text.ts';
import { taskFacts } from '../views/task.ts';

export function add(program: Command): void {
  clientCommand(program, 'add <title...>', 'add a task; with --agent, queue it for agents', [
    'add "Fix the flaky login test" --agent -c "It passes 50 times"',
    'add "Upgrade Postgres" --agent --needs-plan --due "friday 17:00"',
    'add "Announce it" --after T-4,T-5 --description - < notes.md',
  ])
    .addOption(new Option('-a, --agent', 'queue it for your agents').conflicts('assignee'))
    .option('--agent-ok', 'an agent may close it without your review')
    .option('--needs-plan', 'you approve a plan before the work')
    .option('-d, --description <text>', 'Markdown; - reads it from standard input')
    .addOption(repeated('-c, --criterion <text>', 'an acceptance criterion; repeat for more'))
    .option('--notes <text>', 'notes for the agent')
    .option('-p, --priority <level>', 'none, low, medium or high')
    .option('--due <when>', 'such as 2027-03-05, tomorrow or "friday 17:00"')
    .option('--project <title>', 'the project it belongs to')
    .addOption(listed('-l, --label <labels>', 'labels'))
    .addOption(repeated('--reference <link>', 'a link or a path; repeat for more'))
    .option('--parent <task>', 'make it a subtask')
    .addOption(listed('--after, --depends-on <tasks>', 'tasks that must finish first'))
    .option('--assignee <name>', 'a person, one agent, or me')
    .option('--blocked <reason>', 'keep it out of the queue for now')
    .option('--propose', 'it waits in the inbox until a person accepts it')
    .option('--source <kind:reference>', 'where it came from; one source makes one task')
    .option('--requested-by <name>', 'who asked for it')
    .option('--return-to <webhook>', 'the webhook that hears the outcome')
    .option('--dry-run', 'check it, and save nothing')
    .action(async (title: string[], options) => {
      const result = await call('add_task', {
        title: title.join(' '),
        description: options.description === '-' ? await text(process.stdin) : options.description,
        acceptance_criteria: options.criterion,
        notes_for_agent: options.notes,
        assignee: options.agent ? 'agent' : options.assignee,
        agent_ok: options.agentOk,
        needs_plan: options.needsPlan,
        priority: options.priority,
        due: options.due,
        project: options.project,
        labels: options.label,
        references: options.reference,
        parent: options.parent,
        depends_on: options.dependsOn,
        blocked_reason: options.blocked,
        propose: options.propose,
        source: options.source,
        requested_by: options.requestedBy,
        return_to: options.returnTo,
        dry_run: options.dryRun,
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
          decision && `It is a proposal until a person accepts ${decision.ref}.`,
        );
      });
    });
}
