import type { Command } from 'commander';
import type { Change, LoggedCall } from '../../../contract.ts';
import { call } from '../api.ts';
import { clientCommand, print } from '../command.ts';
import { table } from '../table.ts';
import { agentMark, joined, localTime, words } from '../text.ts';

const changeTable = (changes: Change[]) =>
  table(changes, [
    { heading: 'CHANGE', cell: ({ id }) => id },
    { heading: 'WHEN', cell: ({ at }) => localTime(at), optional: true },
    { heading: 'WHO', cell: ({ actor, by_agent }) => agentMark(by_agent) + actor },
    { heading: 'WHAT', cell: ({ type, decision }) => joined(' ', [words(type), decision]) },
    { heading: 'TASK', cell: ({ task, title }) => joined(' ', [task, title]), elastic: true },
    { heading: 'RUN', cell: ({ run }) => run, optional: true },
  ]);

const callTable = (calls: LoggedCall[]) =>
  table(calls, [
    { heading: 'WHEN', cell: ({ at }) => localTime(at), optional: true },
    { heading: 'KEY', cell: ({ key }) => key, elastic: true },
    { heading: 'TOOL', cell: ({ tool }) => tool },
    { heading: 'OUTCOME', cell: ({ outcome }) => outcome },
    { heading: 'MS', cell: ({ duration_ms }) => String(duration_ms), optional: true },
  ]);

export function log(program: Command): void {
  clientCommand(program, 'log [task]', "show the latest changes, or agents' calls", [
    'log',
    'log T-42',
    'log --run R-3',
    'log --calls --actor codex',
  ])
    .option('--calls', 'every call by your agents, reads and refusals too')
    .option('--actor <name>', 'only by this person or agent')
    .option('--run <run>', 'only in this run')
    .option('--since <id>', 'those after this one, oldest first')
    .option('--before <id>', 'those before this one')
    .option('--limit <count>', '50 by default, 200 at most')
    .action(async (task: string | undefined, { json, ...filters }) =>
      print(
        { json },
        await call('get_activity', { task, latest: !filters.since, ...filters }),
        ({ items }) => {
          if (items.length === 0) return 'There is nothing to show.';
          return filters.calls ? callTable(items as LoggedCall[]) : changeTable(items as Change[]);
        },
      ),
    );
}
