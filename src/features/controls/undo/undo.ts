import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import { compact } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { line } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { ref, refOf } from '../../../core/refs.ts';
import { lockGraph } from '../../tasks/index.ts';
import { cursorAt, feedCursor } from '../activity/feed.ts';
import { type Change, changesOfCall, changesOfRun, markUndone, withLaterChanges } from './changes.ts';
import { Reversal } from './reversal.ts';
import { type Outcome, reverseAll } from './walk.ts';

/** Locks the changes' tasks, and gives their titles as the person now knows them. */
async function lockTitles({ db }: Context, changes: Change[]): Promise<Map<number | null, string>> {
  const ids = [...new Set(changes.map(({ task_id }) => task_id))];
  const tasks = await db.rows(sql<{ id: number; title: string }>`
    select id, title from tasks where id = any(${ids}::bigint[]) order by id for no key update`);
  return new Map(tasks.map(({ id, title }) => [id, title]));
}

/** A decision that parked its task has no part of its own, and has gone back if the task's status has. */
function reversedAmong(chosen: Change[], undone: Outcome[]): Change[] {
  const moved = undone.filter(({ part }) => part.name === 'status' || part.kind === 'creation');
  const calls = new Set(moved.map(({ change }) => change.call));
  const followers = chosen.filter(({ blocking, call }) => blocking && calls.has(call));
  return [...new Set(undone.map(({ change }) => change)), ...followers];
}

function choose(ctx: Context, { change, run }: { change?: number; run?: number }): Promise<Change[]> {
  if (change !== undefined && run === undefined) return changesOfCall(ctx, change);
  if (run !== undefined && change === undefined) return changesOfRun(ctx, run);
  throw new Refusal('validation', 'Give either change, such as C-12, or run, such as R-3.');
}

/** The same for two undos that reverse the same parts. */
const previewOf = (undone: Outcome[]) =>
  createHash('sha256')
    .update(JSON.stringify(undone.map(({ change, part }) => [change.id, part.name])))
    .digest('hex')
    .slice(0, 12);

export const undo = operation({
  name: 'undo',
  description:
    "Reverse one change by an agent, or all of a run's, newest first. What was edited since is left alone. Preview with dry_run.",
  returns: '{undone: [{change?, task?, title?, what}], skipped: [{…, why}], preview}',
  callers: 'people',
  effect: 'replaces',
  input: {
    change: feedCursor().optional().describe('An id from get_activity'),
    run: ref('run').optional(),
    preview: line().optional().describe('From a dry run: refuses to undo anything but what that showed'),
  },
  async run(ctx, input) {
    // Also keeps two undos apart, so that no change is reversed twice.
    lockGraph(ctx);
    const chosen = await choose(ctx, input);
    const titles = await lockTitles(ctx, chosen);
    const history = await withLaterChanges(ctx, chosen);
    const ids = new Set(chosen.map(({ id }) => id));
    const reversal = new Reversal(ctx, chosen);

    const { undone, skipped } = await reverseAll(history, ids, reversal);
    const preview = previewOf(undone);
    if (input.preview !== undefined && input.preview !== preview) {
      throw new Refusal(
        'conflict',
        'More has happened since the preview, so nothing was undone. Look at it again. To stop a run that goes on, pause the agents.',
      );
    }
    await reversal.finish();
    markUndone(ctx, reversedAmong(chosen, undone));

    const lineOf = ({ change: { position, task, task_id }, part }: Outcome) =>
      compact({
        change: position === null ? null : cursorAt(position),
        task: task === null ? null : refOf('task', task),
        title: titles.get(task_id),
        what: part.what,
      });
    return {
      undone: undone.map(lineOf),
      skipped: skipped.map((outcome) => ({ ...lineOf(outcome), why: String(outcome.why) })),
      preview,
    };
  },
});
