// How often an agent's key may call, for all web processes together.
import { sql } from 'kysely';
import type { Caller } from '../../core/caller.ts';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { RefusalToRecord } from '../../core/steps.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { openDecision } from '../decisions/index.ts';
import { asSystem } from '../people/index.ts';

const CALLS = 240;
const WRITES = 120;
const MOST_REFUSED_WRITES = 100;

/** A high limit is counted in batches of a 400th, so that a busy key does not pay a round trip for each call. */
const limitOf = (calls: number) => ({
  calls,
  writes: Math.min(calls, Math.max(WRITES, Math.floor(calls / 2))),
  batch: Math.max(1, Math.floor(calls / 400)),
});

type Limit = ReturnType<typeof limitOf>;

const writesDisabled = () =>
  new Refusal(
    'writes_disabled',
    'This key ignored its rate limit, so it may only read until a person restores it. Stop work.',
  );

export function checkWritesEnabled({ key }: Caller): void {
  if (key?.writesDisabled) throw writesDisabled();
}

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

/** Calls that the database has counted together, and how many of them are still to be made. */
interface Batch {
  left: number;
  counted: Promise<void>;
}

export class Rates {
  private readonly batches = new Map<string, Batch>();
  private readonly database: Database;

  constructor(database: Database) {
    this.database = database;
  }

  /** Counts a call, or refuses it. */
  async take(caller: Caller, isWrite: boolean): Promise<void> {
    const { kind, key } = caller;
    if (kind !== 'agent' || !key) return;
    if (isWrite) checkWritesEnabled(caller);
    if (key.rateLimit === 0) return;
    const limit = limitOf(key.rateLimit ?? CALLS);
    const slot = `${key.id} ${isWrite}`;
    const batch = this.batches.get(slot) ?? {
      left: limit.batch,
      counted: this.count(caller, key.id, isWrite, limit),
    };
    if (--batch.left > 0) this.batches.set(slot, batch);
    else this.batches.delete(slot);
    await batch.counted.catch((error) => {
      if (this.batches.get(slot) === batch) this.batches.delete(slot);
      throw error;
    });
  }

  private async count(
    caller: Caller,
    keyId: string,
    isWrite: boolean,
    { calls, writes, batch }: Limit,
  ): Promise<void> {
    const { wait_seconds, refused } = await this.database.session(
      (db) =>
        db.row(sql<{ wait_seconds: number | null; refused: number }>`
        select * from take_call(${keyId}, ${isWrite}, ${Math.floor(calls / batch)}, ${Math.floor(writes / batch)})`),
      caller,
    );
    if (wait_seconds === null) return;
    if (isWrite && refused >= MOST_REFUSED_WRITES)
      throw new RefusalToRecord(writesDisabled(), (ctx) => disable(ctx, keyId));
    throw new Refusal(
      'rate_limited',
      `This key may make ${calls} calls a minute, ${writes} of them writes. Wait ${wait_seconds} s; a key that keeps writing is stopped.`,
      { retry_after_seconds: wait_seconds },
    );
  }
}
