import type { Command } from 'commander';
import type { Result } from '../../../contract.ts';
import { costOf, REPORT_SECTIONS } from '../../../core/words.ts';
import { call } from '../api.ts';
import { clientCommand, print } from '../command.ts';
import { table } from '../table.ts';
import { dim, joined, localTime, paragraphs } from '../text.ts';
import { paged } from '../views/page.ts';
import { runnerTable } from '../views/runner.ts';

type Run = Result<'list_runs'>['items'][number];

const outcomesOf = ({ report }: Run) =>
  report
    ? joined(
        ', ',
        REPORT_SECTIONS.map(
          ([name, heading]) => report.counts[name] && `${report.counts[name]} ${heading.toLowerCase()}`,
        ),
      ) || 'no task'
    : 'at work';

const runTable = (runs: Run[]) =>
  table(runs, [
    { heading: 'RUN', cell: (run) => run.ref },
    { heading: 'BEGAN', cell: (run) => localTime(run.started_at) },
    { heading: 'OUTCOMES', cell: outcomesOf, elastic: true },
    { heading: 'COST', cell: (run) => costOf(run.spent), optional: true },
    { heading: 'AGENT', cell: (run) => run.agent, optional: true },
  ]);

export function runs(program: Command): void {
  clientCommand(program, 'runs', 'list the latest runs, and your runners', ['runs', 'show R-3'])
    .option('-n, --limit <count>', 'how many to show, up to 200', '10')
    .option('--cursor <cursor>', 'go on from an earlier page')
    .action(async ({ json, ...filters }) => {
      const [page, runners] = await Promise.all([call('list_runs', filters), call('list_runners')]);
      if (!json && runners.total > 0) print({}, runners, ({ items }) => `${runnerTable(items)}\n`);
      print({ json }, page, (listed) =>
        paragraphs(
          paged(
            listed,
            runTable,
            'No runs yet. In a repository, run `nightdesk init` and `nightdesk runner --once`.',
          ),
          listed.items[0] && dim(`For a report: nightdesk show ${listed.items[0].ref}`),
        ),
      );
    });
}
