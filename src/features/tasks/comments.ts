import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { LIMITS } from '../../core/fields.ts';
import { isHeld } from './claims.ts';
import { indexForSearch } from './search/entries.ts';
import type { Task } from './task.ts';

/** Adds a comment to a locked task. A second one under the same claim joins the first, to keep threads short. */
export async function addComment(ctx: Context, task: Task, body: string): Promise<{ joined: boolean }> {
  const { db, caller } = ctx;
  const claimId = isHeld(task) && task.holder_id === caller.actorId ? task.claim_id : null;
  type Comment = { id: number; body: string; length_before: number };
  const [joined] = claimId
    ? await db.rows(sql<Comment>`
        update comments set body = body || E'\n\n' || ${body}
        where id = (select max(id) from comments where task_id = ${task.id} and claim_id = ${claimId})
          and length(body) < ${LIMITS.document - LIMITS.note}
        returning id, body, length(body) - length(${body}) - 2 as length_before`)
    : [];
  const comment =
    joined ??
    (await db.row(sql<Comment>`
      insert into comments (workspace_id, task_id, author_id, claim_id, body)
      values (${caller.workspaceId}, ${task.id}, ${caller.actorId}, ${claimId}, ${body})
      returning id, body, 0 as length_before`));
  indexForSearch(ctx, [{ kind: 'comment', subject_id: comment.id, task_id: task.id, body: comment.body }]);
  ctx.record({
    type: 'task.commented',
    task_id: task.id,
    run_id: claimId ? task.claim_run_id : null,
    before: { comment_id: comment.id, length: comment.length_before },
  });
  return { joined: joined !== undefined };
}

/** Cuts a comment back to the length it had, and removes it if nothing is left. */
export async function cutComment(ctx: Context, id: number, length: number): Promise<void> {
  const { db } = ctx;
  if (length === 0) {
    db.send(sql`delete from comments where id = ${id}`);
    db.send(sql`delete from search_entries where subject_id = ${id} and kind = 'comment'`);
    return;
  }
  const { task_id, body } = await db.row(sql<{ task_id: number; body: string }>`
    update comments set body = left(body, ${length}) where id = ${id} returning task_id, body`);
  indexForSearch(ctx, [{ kind: 'comment', subject_id: id, task_id, body }]);
}
