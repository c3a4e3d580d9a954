import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { operation } from '../../core/operation.ts';
import { keyTopic } from '../../core/pipeline.ts';
import { handOver } from '../controls/index.ts';
import { dropWebhooksOf, unlink } from '../notifications/index.ts';
import { dropCalendarsOf } from '../planner/index.ts';
import { findPerson, lockAsOwner, personArgument, personView, stepDown } from './person.ts';
import { signOutEverywhere } from './sessions.ts';

async function shutOut(ctx: Context, personId: number): Promise<void> {
  const { db } = ctx;
  db.send(sql`update people set removed_at = now(), password_hash = null where id = ${personId}`);
  signOutEverywhere(db, personId);
  await unlink(ctx, personId);
  dropWebhooksOf(ctx, personId);
  dropCalendarsOf(ctx, personId);
  const keys = await db.rows(sql<{ id: string }>`
    update keys set revoked_at = now() where person_id = ${personId} and revoked_at is null returning id`);
  for (const { id } of keys) ctx.wake(keyTopic(id));
}

export const removePerson = operation({
  name: 'remove_person',
  description:
    'Remove a person, with their keys, agents and sessions. Their open tasks and decisions become yours. Owners only.',
  returns: '{person, handed_over: {tasks, decisions}}',
  callers: 'people',
  effect: 'replaces',
  workspaceWide: true,
  input: { person: personArgument() },
  async run(ctx, input) {
    await lockAsOwner(ctx, 'remove people');
    const person = await findPerson(ctx, input.person);
    if (person.role === 'owner') await stepDown(ctx, person);
    if (person.id === ctx.caller.personId) {
      throw new Refusal(
        'precondition_failed',
        'You cannot remove yourself, since your work goes to whoever removes you. Ask another owner.',
      );
    }
    await shutOut(ctx, person.id);
    const handed_over = await handOver(ctx, person.id);
    ctx.record({ type: 'person.removed', data: { name: person.name, email: person.email, ...handed_over } });
    return { person: personView(ctx, person), handed_over };
  },
});
