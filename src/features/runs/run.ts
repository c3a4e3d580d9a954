import { type RawBuilder, sql } from 'kysely';
import type { Caps } from '../../../db/shapes.ts';
import type { Caller } from '../../core/caller.ts';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { refOf } from '../../core/refs.ts';
import { seesPersonal } from '../../core/visibility.ts';

export interface Run {
  id: number;
  number: number;
  agent_id: number;
  person_id: number;
  project_id: string | null;
  caps: Partial<Caps>;
  cost_usd: number | null;
  tokens: number | null;
}

export const RUN = sql.raw(
  'r.id, r.number, r.agent_id, r.person_id, r.project_id, r.caps, r.cost_usd, r.tokens',
);

const LOCKS = {
  /** Keeps the run from ending, and lets its other workers go on. */
  work: sql.raw('for key share'),
  report: sql.raw('for no key update'),
  /** After `lockRunsToEnd`. */
  end: sql.raw(''),
  look: sql.raw(''),
};

function which(caller: Caller, number: number | undefined) {
  if (caller.claim) return sql`r.id = ${caller.claim.runId}`;
  return number === undefined
    ? sql`r.key_id = ${caller.key?.id ?? null} and r.ended_at is null order by r.id desc limit 1`
    : sql`r.number = ${number} and r.agent_id = ${caller.actorId} and ${seesPersonal(caller, 'r')}`;
}

/**
 * Locks the runs `r` that `where` picks, and the tasks that they hold.
 *
 * Others lock a run and a task in either order: next_task starts with the run, and ending a claim with the task,
 * since the record of the claim refers to its run. So this never waits for a task while it holds a run. If a task is
 * locked, it lets go of all that it has taken, waits for that task, and starts again.
 */
export async function lockRunsToEnd({ db }: Context, where: RawBuilder<unknown>): Promise<Run[]> {
  db.send(sql`savepoint ending_runs`);
  for (;;) {
    const runs = await db.rows(sql<Run>`select ${RUN} from runs r where ${where} order by r.id for update`);
    const held = sql`select id from tasks
      where holder_id = any(${runs.map((run) => run.agent_id)}) and claim_run_id = any(${runs.map((run) => run.id)})`;
    const [busy] = await db.rows(sql<{ id: number }>`
      with locked as materialized (${held} for no key update skip locked)
      select id from (${held}) held where id <> all(array(select id from locked)) limit 1`);
    if (!busy) {
      db.send(sql`release ending_runs`);
      return runs;
    }
    db.send(sql`rollback to ending_runs`);
    db.send(sql`select from tasks where id = ${busy.id} for no key update`);
    db.send(sql`rollback to ending_runs`);
  }
}

/** The id of `currentRun`, for a query that is sent along with it. */
export const currentRunId = (caller: Caller, number?: number) =>
  sql`(select r.id from runs r where ${which(caller, number)})`;

/** The run that the caller names, or else its key's newest open run. A task key has its claim's. */
export async function currentRun(
  ctx: Context,
  to: keyof typeof LOCKS,
  number?: number,
): Promise<Run | undefined> {
  const { db, caller } = ctx;
  const ending =
    to === 'end' &&
    (await lockRunsToEnd(ctx, sql`r.id = ${currentRunId(caller, number)} and r.ended_at is null`));
  const [run] = await db.rows(sql<Run & { ended: boolean; quiet: boolean }>`
    select ${RUN}, r.ended_at is not null as ended, r.last_seen_at < now() - interval '1 minute' as quiet
    from runs r where ${which(caller, number)} ${LOCKS[to]}`);
  // The run that was waited for has ended meanwhile, and this is an older one of the same key.
  if (ending && run && !run.ended && ending[0]?.id !== run.id) return currentRun(ctx, to, number);
  if (number !== undefined && !run) {
    throw new Refusal(
      'not_found',
      `You have no run ${refOf('run', number)}. Leave run out, or call start_run.`,
    );
  }
  if (run?.ended)
    throw new Refusal('conflict', `${refOf('run', run.number)} has ended. Call start_run for a new one.`);
  if (run?.quiet && to !== 'look') {
    db.send(sql`
      update runs set last_seen_at = now()
      where id = (select id from runs where id = ${run.id} for no key update skip locked)`);
  }
  return run;
}
