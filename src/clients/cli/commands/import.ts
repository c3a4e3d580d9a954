import type { Command } from 'commander';
import type { Result } from '../../../contract.ts';
import { count } from '../../../core/words.ts';
import { whatArrives, whatIsSkipped } from '../../imported.ts';
import { call } from '../api.ts';
import { clientCommand, print } from '../command.ts';
import { fileFault, showingProgress } from '../progress.ts';
import { alert, hanging, joined, lines, oneLine, paragraphs, wrapped } from '../text.ts';
import { exportCommand } from './export.ts';

async function read(path: string, say: (what: string) => void) {
  const [{ findImport }, { pack }] = await Promise.all([
    import('../find-import.ts'),
    import('../../upload.ts'),
  ]);
  const { origin, sources } = findImport(path);
  return {
    origin,
    packed: await pack(sources, (files) => say(`Reading file ${files} of ${sources.length}`)),
  };
}

function report(result: Result<'import_tasks'>, dryRun: boolean): string {
  const { created, skipped, warnings } = result;
  const range = result.first && ` (${joined(' to ', [result.first, created > 1 && result.last])})`;
  const details = whatArrives(result).join(', ');
  // The warnings come first, so that many of them do not push the outcome off the screen.
  return paragraphs(
    lines(...warnings.map((warning) => hanging(alert('! '), oneLine(warning)))),
    lines(
      wrapped(
        `${dryRun ? 'Would import' : 'Imported'} ${count(created, 'task')}${range ?? ''}${result.project ? ` into ${result.project}` : ''}.`,
      ),
      details && hanging('  ', details),
      result.queued && `  ${result.queued} queued for agents`,
      skipped && wrapped(oneLine(whatIsSkipped(result))),
      warnings.length && `${count(warnings.length, 'warning')} above.`,
      dryRun && 'Nothing was saved.',
    ),
  );
}

export function importCommand(program: Command): void {
  clientCommand(
    program,
    'import <path>',
    'import Backlog.md, Task Master, beads, CSV, a checklist or an export',
    [
      'import . --dry-run',
      'import ~/code/shop --project Shop --assign agent',
      'import Jira.csv --dates day-first',
    ],
  )
    .option('--project <title>', 'put the tasks in this project, which is made if need be')
    .option('--assign <assignee>', "agent queues the open tasks; or a person's or an agent's name")
    .option('--dates <order>', 'day-first or month-first, where 03/04/2026 could be either')
    .option('--dry-run', 'report what would happen, and save nothing')
    .action(async (path: string, { json, dryRun = false, ...options }) => {
      const result = await showingProgress(async (say) => {
        const files = await read(path, say).catch(fileFault(`read ${path}`));
        say(dryRun ? 'Trying the import' : 'Importing');
        return call('import_tasks', { ...files, ...options, dry_run: dryRun });
      });
      print({ json }, result, (imported) => report(imported, dryRun));
    });
  exportCommand(program);
}
