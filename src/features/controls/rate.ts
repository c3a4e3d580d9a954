// How often an agent's key may call, for all web processes together.
import { sql } from 'kysely';
import type { Caller } from '../../core/caller.ts';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { RefusalToRecord } from '../../core/steps.ts';
import type { Session } from '../../platform/postgres/session.ts';
import { asSystem } from '../access/index.ts';
import { openDecision } from '../decisions/index.ts';

const CALLS = 240;
const WRITES = 120;
const MOST_REFUSED_WRITES = 100;

const writesDisabled = () =>
  new Refusal(
    'writes_disabled',
    'This key ignored its rate limit, so it may only read until a person restores it. Stop work.',
  );

/** Stops the key's writes, and puts the matter in its person's inbox. */
async function disable(ctx: Context, id: string): Promise<Refusal> {
  const { caller } = ctx;
  const [key] = await ctx.db.rows(sql<{ name: string }>`
    update keys set writes_disabled_at = now() where id = ${id} and writes_disabled_at is null returning name`);
  if (!key) return writesDisabled();
  const system = await asSystem(ctx);
  system.record({ type: 'key.writes_disabled', person_id: caller.personId, data: key });
  const why = `${key.name} was refused ${MOST_REFUSED_WRITES} writes in ten minutes for going too fast, and may now only read. Allow lets it write again.`;
  const content = { tool: 'restore_key', arguments: { id }, why };
  await openDecision(system, {
    kind: 'permission',
    content,
    blocking: false,
    personId: caller.personId,
    callHash: `restore ${id}`,
  });
  return writesDisabled();
}

/** Whether there is anything to check, so that a key with no limit borrows no connection. */
export const isLimited = ({ kind, key }: Caller) =>
  kind === 'agent' && (key?.rateLimit !== 0 || key.writesDisabled);

export async function checkRate(db: Session, { key }: Caller, isWrite: boolean): Promise<void> {
  if (!key) return;
  if (isWrite && key.writesDisabled) throw writesDisabled();
  const calls = key.rateLimit ?? CALLS;
  if (calls === 0) return;
  const writes = Math.min(calls, Math.max(WRITES, Math.floor(calls / 2)));
  const { wait_seconds, refused } = await db.row(
    sql<{
      wait_seconds: number | null;
      refused: number;
    }>`select * from take_call(${key.id}, ${isWrite}, ${calls}, ${writes})`,
  );
  if (wait_seconds === null) return;
  if (isWrite && refused >= MOST_REFUSED_WRITES)
    throw new RefusalToRecord(writesDisabled(), (ctx) => disable(ctx, key.id));
  throw new Refusal(
    'rate_limited',
    `This key may make ${calls} calls a minute, ${writes} of them writes. Wait ${wait_seconds} s; a key that keeps writing is stopped.`,
    { retry_after_seconds: wait_seconds },
  );
}
