import type { Command } from 'commander';
import type { Result } from '../../../contract.ts';
import { call } from '../api.ts';
import { clientCommand, print } from '../command.ts';
import { alert, count, hanging, joined, lines, oneLine, paragraphs, wrapped } from '../text.ts';

/** Keeps a line of progress on the terminal while `work` runs. */
async function showing<Value>(what: string, work: Promise<Value>): Promise<Value> {
  const { stderr } = process;
  if (!stderr.isTTY) return work;
  const start = performance.now();
  const draw = () => stderr.write(`\r${what}… ${Math.round((performance.now() - start) / 1000)} s`);
  const timer = setInterval(draw, 250);
  return work.finally(() => {
    clearInterval(timer);
    stderr.cursorTo(0);
    stderr.clearLine(0);
  });
}

function report(result: Result<'import_tasks'>, dryRun: boolean): string {
  const { created, skipped, warnings } = result;
  const range = result.first && ` (${joined(' to ', [result.first, created > 1 && result.last])})`;
  const details = joined(', ', [
    result.subtasks && count(result.subtasks, 'subtask'),
    result.done && `${result.done} done`,
    result.cancelled && `${result.cancelled} cancelled`,
    result.archived && `${result.archived} archived`,
    result.dependencies && count(result.dependencies, 'dependency', 'dependencies'),
    result.criteria && `${count(result.criteria, 'criterion', 'criteria')} (${result.criteria_met} ticked)`,
    result.comments && count(result.comments, 'comment'),
  ]);
  // The warnings come first, so that many of them do not push the outcome off the screen.
  return paragraphs(
    lines(...warnings.map((warning) => hanging(alert('! '), oneLine(warning)))),
    lines(
      wrapped(
        `${dryRun ? 'Would import' : 'Imported'} ${count(created, 'task')}${range ?? ''}${result.project ? ` into ${result.project}` : ''}.`,
      ),
      details && hanging('  ', details),
      result.queued && `  ${result.queued} queued for agents`,
      skipped && `Skipped ${count(skipped, 'task')} imported before.`,
      warnings.length && `${count(warnings.length, 'warning')} above.`,
      dryRun && 'Nothing was saved.',
    ),
  );
}

export function importCommand(program: Command): void {
  clientCommand(program, 'import <path>', 'import a Backlog.md folder, or the repository that holds one', [
    'import . --dry-run',
    'import ~/code/shop --project Shop --assign agent',
  ])
    .option('--project <title>', 'put the tasks in this project, which is made if need be')
    .option('--assign <assignee>', "agent queues the open tasks; or a person's or an agent's name")
    .option('--dry-run', 'report what would happen, and save nothing')
    .action(async (path: string, { json, dryRun = false, ...placement }) => {
      const backlog = (await import('../backlog-folder.ts')).readBacklogFolder(path);
      const importing = call('import_tasks', { ...backlog, ...placement, dry_run: dryRun });
      const result = await showing(`Importing ${count(backlog.files.length, 'file')}`, importing);
      print({ json }, result, (imported) => report(imported, dryRun));
    });
}
