import type { Result } from '../../../contract.ts';
import { count } from '../../../core/words.ts';
import { hanging, joined, lines, oneLine, paragraphs, section } from '../text.ts';

type Undone = Result<'undo'>;
type Line = Undone['undone'][number];

/** Each task once, with what the agent did to it in the order that it happened. */
function byTask(undone: Line[]): string {
  const tasks = new Map<string, string[]>();
  for (const { task, title, what } of undone.toReversed()) {
    const heading = task ? `${task}  ${title}` : 'On no task';
    tasks.getOrInsert(heading, []).push(what);
  }
  return lines(
    ...[...tasks].flatMap(([heading, changes]) => [
      oneLine(heading),
      hanging('  ', oneLine(changes.join(' · '))),
    ]),
  );
}

const skippedLine = ({ change, task, what, why }: Undone['skipped'][number]) =>
  hanging('- ', oneLine(joined('  ', [change, task, `${what}. ${why}`])));

export const undoReport = ({ undone, skipped, preview }: Undone, dryRun: boolean) =>
  paragraphs(
    undone.length === 0
      ? 'There is nothing left to undo.'
      : section(`${dryRun ? 'Would undo' : 'Undid'} ${count(undone.length, 'change')}`, byTask(undone)),
    section('Left alone', lines(...skipped.map(skippedLine))),
    undone.length > 0 && dryRun && `To undo just this, use --preview ${preview} in place of --dry-run.`,
    undone.length > 0 &&
      "Commits stay, and the runner resumes a task on its branch. To start one afresh, delete the task's branch.",
  );
