import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { sweep } from '../../../core/sweep.ts';
import { sendBrief } from './brief.ts';
import { addBulletin } from './bulletins.ts';
import { revisit, unfinished } from './deliveries.ts';
import { isBriefDue, isQuiet, morningAfter, nextLook } from './hours.ts';
import { lockPerson } from './routing.ts';

const KEEP_BULLETINS_DAYS = 30;

const DUE = sql`people where notify_at <= now() and removed_at is null`;

/** Reminds the caller, once, of what has waited for a day. Returns when the next reminder falls due. */
async function remind(ctx: Context, now: Date): Promise<Date | undefined> {
  const { db, caller } = ctx;
  const waiting = await db.rows(sql<{ decision_id: number; remind_at: Date }>`
    select v.decision_id, v.remind_at from deliveries v join decisions d on d.id = v.decision_id
    where ${unfinished(caller.personId)} and v.state in ('sent', 'listed') and v.remind_at is not null and d.status = 'open'
    order by v.remind_at, v.decision_id`);
  const due = waiting
    .filter(({ remind_at }) => remind_at <= now && morningAfter(caller, remind_at) <= now)
    .map(({ decision_id }) => decision_id);
  if (due.length > 0) {
    db.send(sql`update deliveries set remind_at = null where decision_id = any(${due})`);
    await addBulletin(ctx, caller.personId, 'reminder', due);
  }
  return waiting.find(({ remind_at }) => remind_at > now)?.remind_at;
}

async function notify(system: Context, personId: number): Promise<void> {
  const { db } = system;
  const { person, now, briefedAt } = await lockPerson(system, personId);
  const ctx = system.as(person);
  let reminder: Date | undefined;
  if (!isQuiet(person, now)) {
    if (isBriefDue(person, briefedAt, now)) await sendBrief(ctx, now);
    reminder = await remind(ctx, now);
    // Slack may have come to know their email, or they may have changed it.
    await revisit(ctx, sql`${unfinished(personId)} and (v.state = 'held' or v.problem = 'not_linked')`);
  }
  db.send(sql`update people set notify_at = ${nextLook(person, now, reminder)} where id = ${personId}`);
  db.send(sql`
    delete from deliveries where person_id = ${personId} and decision_id is null and state = 'ended'
      and created_at < now() - make_interval(days => ${sql.lit(KEEP_BULLETINS_DAYS)})`);
}

export const notifyDue = sweep({
  name: 'notify_due',
  description: 'Send the briefs and reminders that are due, and what has been held until now.',
  due: sql`select workspace_id from ${DUE}`,
  async run(ctx) {
    const due = await ctx.db.rows(
      sql<{ id: number }>`select id from ${DUE} and workspace_id = ${ctx.caller.workspaceId} order by id`,
    );
    for (const { id } of due) await notify(ctx, id);
  },
});
