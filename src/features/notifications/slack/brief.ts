// The morning brief: what last night came to, and all that waits.
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { inZone } from '../../../core/local-time.ts';
import { inboxRows } from '../../decisions/index.ts';
import { nightReport } from '../../runs/index.ts';
import { addBulletin } from './bulletins.ts';
import { unfinished } from './deliveries.ts';
import { reminderTime } from './routing.ts';

/** This many come first, in the inbox's order. The rest follow by age. */
const RANKED = 50;

async function openDecisions(ctx: Context): Promise<number[]> {
  const { db, caller } = ctx;
  const own = sql`d.person_id = ${caller.personId}`;
  const [first, all] = await Promise.all([
    inboxRows(ctx, own, RANKED),
    db.rows(sql<{ id: number }>`
      select id from decisions d where workspace_id = ${caller.workspaceId} and status = 'open' and ${own} order by id`),
  ]);
  return [...new Set([...first, ...all].map(({ id }) => id))];
}

/** Sends the caller their brief, if there is something to say. It delivers what was held, and reminds of the rest. */
export async function sendBrief(ctx: Context, now: Date): Promise<void> {
  const { db, caller } = ctx;
  db.send(sql`update people set briefed_at = ${now} where id = ${caller.personId}`);
  const night = inZone(now, caller.timezone).toPlainDate().subtract({ days: 1 }).toString();
  const [open, report] = await Promise.all([openDecisions(ctx), nightReport(ctx, night)]);
  const { tasks, minutes, cost_usd, tokens } = report.spent;
  if (open.length === 0 && !(tasks || minutes || cost_usd || tokens)) return;

  // The new brief takes over from older ones, so that an answer does not rewrite a week of them.
  const older = await db.rows(sql<{ id: number }>`
    update deliveries v set listed = '{}' where ${unfinished(caller.personId)} and kind = 'brief' returning id`);
  for (const { id } of older) ctx.enqueue('deliver-bulletin', id);
  const listed = sql`${unfinished(caller.personId)} and decision_id = any(${open})`;
  db.send(sql`update deliveries v set remind_at = null where ${listed} and remind_at <= ${now}`);
  db.send(sql`
    update deliveries v set state = 'listed', remind_at = ${reminderTime(now)} where ${listed} and state = 'held'`);
  await addBulletin(ctx, caller.personId, 'brief', open, report);
}
