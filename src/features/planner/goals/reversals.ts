import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { Obstacle, type Reversals } from '../../../core/reversals.ts';
import { type Aim, findAim, idOf, type Kind } from './aim.ts';
import { rewrite } from './linked-note.ts';
import { applyChanges, type Changes, lockGoals } from './save.ts';

type Edit = { id: string; was: Changes; became: Changes; section?: { text: string; base: string } };

const asObstacle = (error: unknown) =>
  Promise.reject(error instanceof Refusal ? new Obstacle(error.message) : error);

/** Others in the workspace edit it too, and their changes are not in this person's history, so the row itself is asked. */
async function putBack(ctx: Context, kind: Kind, { id, was, became, section }: Edit): Promise<void> {
  lockGoals(ctx);
  const aim = await findAim(ctx, kind, id);
  if (Object.entries(became).some(([name, value]) => !isDeepStrictEqual(aim[name as keyof Aim], value)))
    throw new Obstacle(`The ${kind} has been changed since.`);
  if (was.above_id) await idOf(ctx, kind === 'goal' ? 'area' : 'goal', was.above_id);
  if (section) await rewrite(ctx, aim, section.text, section.base);
  await applyChanges(ctx, kind, aim, was);
}

const edit = (kind: Kind): Reversals[string] => ({
  what: `Changed a ${kind}`,
  subject: ({ id }) => `${kind}/${id}`,
  reverse: (ctx, before) => putBack(ctx, kind, before as Edit).catch(asObstacle),
});

export const goalReversals: Reversals = {
  'goal.updated': edit('goal'),
  'project.updated': edit('project'),
  'goal.added': {
    what: 'Added a goal',
    subject: ({ id }) => `goal/${id}`,
    async reverse(ctx, { id }) {
      const { db, caller } = ctx;
      lockGoals(ctx);
      const { used, edited } = await db.row(sql<{ used: boolean; edited: boolean }>`
        select exists (select from projects where workspace_id = ${caller.workspaceId} and goal_id = ${id}) as used,
          exists (select from events where workspace_id = ${caller.workspaceId} and type = 'goal.updated'
            and person_id <> ${caller.personId} and before->>'id' = ${id}::text) as edited`);
      if (used || edited)
        throw new Obstacle(used ? 'The goal has projects.' : 'Someone has changed the goal since.');
      db.send(sql`delete from goals where id = ${id}`);
    },
  },
};
