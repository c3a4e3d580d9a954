// The one way into Nightdesk. Every call, from every adapter and from the sweepers, passes through here.
import type { Via } from '../../db/shapes.ts';
import type { Log } from '../platform/log.ts';
import { type Database, isDeadlock } from '../platform/postgres/database.ts';
import { DatabaseDown } from '../platform/postgres/outage.ts';
import type { Session } from '../platform/postgres/session.ts';
import { RedisDown } from '../platform/redis.ts';
import type { Signals, Sleeper } from '../platform/signals.ts';
import { CallerGone } from '../platform/slots.ts';
import type { Timings } from '../platform/timings.ts';
import type { Caller, Credential } from './caller.ts';
import { confirmAccess, isAccessChanged } from './confirm-access.ts';
import { Context, type Vault, Waiting } from './context.ts';
import { Refusal } from './errors.ts';
import { Drafts } from './files.ts';
import { once, replay } from './idempotency.ts';
import type { Operation } from './operation.ts';
import { parseArguments } from './parse.ts';
import { permitArguments, permitCall } from './permit.ts';
import { type Resolved, resolveFields } from './pipelined.ts';
import { fit, roomFor } from './size.ts';
import { type Call, RefusalToRecord, type Supervision } from './steps.ts';
import { nearest, quote } from './text.ts';

/** Signals are hints, so a waiting call also looks for itself this often. */
const POLL_MS = 5000;
const MOST_TRIES = 6;

/** Signalled when a key is revoked or the pause begins or ends, to wake their waiting calls. */
export const keyTopic = (id: string) => `key:${id}`;
export const pauseTopic = (workspaceId: number) => `pause:${workspaceId}`;

interface Parts {
  operations: readonly Operation[];
  authenticate(db: Session, credential: Credential, via: Via): Promise<Caller>;
  supervision: Supervision;
  database: Database;
  /** The connections for `bulk` operations. */
  bulkDatabase: Database;
  signals: Signals;
  timings: Timings;
  log: Log;
  url: string;
  vault?: Vault;
}

export class Pipeline {
  readonly operations: readonly Operation[];
  private readonly byName: Map<string, Operation>;
  private readonly parts: Parts;
  private readonly sleepers = new Set<AbortController>();
  private draining = false;

  constructor(parts: Parts) {
    this.parts = parts;
    this.operations = parts.operations;
    this.byName = new Map(this.operations.map((operation) => [operation.name, operation]));
  }

  /** The operation of that name. Those of the system are not among them. */
  find(name: string): Operation {
    const operation = this.byName.get(name);
    if (operation) return operation;
    const [guess] = nearest(name, [...this.byName.keys()]);
    throw new Refusal('not_found', `There is no operation ${quote(name)}. Did you mean "${guess}"?`);
  }

  /** Asks the database every time, so that a revoked key fails on its next call in every process. */
  authenticate(credential: Credential, via: Via): Promise<Caller> {
    return this.parts.database
      .sharedSession((db) => this.parts.authenticate(db, credential, via))
      .catch((error) => Promise.reject(this.refusalFor(error)));
  }

  /** The same caller as they are now, for a call that starts some time after they were authenticated. */
  reauthenticate({ credential, via }: Caller): Promise<Caller> {
    return this.authenticate(credential, via);
  }

  /** Runs an operation. It fails only with a `Refusal`. `gone` says that the caller has hung up. */
  async call<Result extends object>(
    caller: Caller,
    operation: Operation<string, never, Result>,
    raw: unknown,
    gone?: () => AbortSignal,
  ): Promise<Resolved<Result>> {
    const started = performance.now();
    let outcome = 'ok';
    try {
      permitCall(caller, operation);
      const { idempotency_key, dry_run, ...input } = parseArguments(
        operation.schema,
        raw,
        operation.jsonSchema,
      );
      permitArguments(caller, operation, input);
      const call = {
        operation,
        raw,
        input,
        key: idempotency_key as string | undefined,
        dryRun: dry_run === true,
        gone,
      };
      const result = await this.perform(caller, call).catch((error) => this.refuse(caller, call, error));
      return fit(
        call.dryRun ? { ...result, dry_run: true } : result,
        roomFor(caller),
        operation.readOn,
      ) as Resolved<Result>;
    } catch (error) {
      const refusal = this.refusalFor(error);
      outcome = refusal.code;
      throw refusal;
    } finally {
      this.parts.timings.call?.(operation.name, outcome, performance.now() - started);
      const routine = operation.heartbeat && (outcome === 'ok' || gone?.().aborted);
      if (caller.kind === 'agent' && !routine)
        this.parts.supervision.report(caller, operation.name, outcome, performance.now() - started);
    }
  }

  /** For an adapter that refuses a call before it gets here, so that the call is still logged. */
  turnAway(caller: Caller, operation: Operation, reason: string): Refusal {
    if (caller.kind === 'agent') this.parts.supervision.report(caller, operation.name, 'forbidden', 0);
    return new Refusal('forbidden', reason);
  }

  /** Has waiting calls answer now, so that the server can stop. */
  drain(): void {
    this.draining = true;
    for (const sleeper of this.sleepers) sleeper.abort();
  }

  /** What to tell a caller about any error. Only the log learns the cause of an unexpected one. */
  refusalFor(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    if (error instanceof CallerGone) return new Refusal('unavailable', 'The caller hung up.');
    if (error instanceof RedisDown) return new Refusal('unavailable', error.message);
    if (error instanceof DatabaseDown) {
      this.parts.log.warn({ reason: (error.cause as Error | undefined)?.message }, error.message);
      return new Refusal(
        'unavailable',
        `${error.message} Try again shortly; an idempotency_key makes a repeated write safe.`,
      );
    }
    this.parts.log.error({ err: error }, 'A call failed');
    return new Refusal(
      'internal',
      "Nightdesk failed, and nothing was changed. The server's log has the cause.",
    );
  }

  private async perform(caller: Caller, call: Call): Promise<object> {
    const { supervision, database } = this.parts;
    try {
      await supervision.admit(caller, call);
    } catch (error) {
      if (error instanceof DatabaseDown) throw error;
      // A retry is never turned away for its rate: the caller has yet to learn what became of the first try.
      const first = call.key && (await database.session((db) => replay(db, caller, call), caller));
      if (first) return first;
      throw error;
    }
    return call.input.wait_seconds ? this.wait(caller, call, call.gone?.()) : this.attempt(caller, call);
  }

  private async refuse(caller: Caller, call: Call, error: unknown): Promise<never> {
    if (!(error instanceof RefusalToRecord)) throw error;
    throw call.dryRun ? error.refusal : await this.transact(caller, error.record);
  }

  private async wait(first: Caller, call: Call, gone?: AbortSignal): Promise<object> {
    const deadline = performance.now() + Number(call.input.wait_seconds) * 1000;
    const alarm = new AbortController();
    let sleeper: Sleeper | undefined;
    this.sleepers.add(alarm);
    gone?.addEventListener('abort', () => alarm.abort());
    try {
      for (let caller = first; ; caller = await this.reauthenticate(first)) {
        // Nothing is claimed for a caller who is no longer there to hear of it.
        if (gone?.aborted) throw new CallerGone();
        permitCall(caller, call.operation);
        try {
          return await this.attempt(caller, call, !this.draining && performance.now() < deadline);
        } catch (error) {
          if (!(error instanceof Waiting)) throw error;
          const left = Math.max(0, deadline - performance.now());
          // The first time round it looks again at once: a signal may have come before it was watching.
          if (sleeper) await sleeper.sleep(sleeper.follows() ? left : Math.min(POLL_MS, left), alarm.signal);
          sleeper ??= this.parts.signals.watch(error.watch, {
            topics: caller.key ? [keyTopic(caller.key.id), pauseTopic(caller.workspaceId)] : [],
          });
        }
      }
    } finally {
      sleeper?.leave();
      this.sleepers.delete(alarm);
    }
  }

  private context(db: Session, caller: Caller, mayWait: boolean): Context {
    const ctx = new Context(db, caller, this.parts.url, mayWait);
    ctx.vault = this.parts.vault;
    return ctx;
  }

  /** Lends a connection from the caller's workspace's share. A call whose caller has gone stops waiting for one. */
  private session<Result>(
    { workspaceId }: Caller,
    call: Call | undefined,
    work: (db: Session) => Promise<Result>,
  ) {
    const { database, bulkDatabase } = this.parts;
    return (call?.operation.bulk ? bulkDatabase : database).session(work, { workspaceId, gone: call?.gone });
  }

  private attempt(caller: Caller, call: Call, mayWait = false): Promise<object> {
    const { supervision } = this.parts;
    const handle = (ctx: Context) => call.operation.run(ctx, call.input as never);
    if (call.operation.effect === 'reads')
      return this.session(caller, call, (db) =>
        handle(this.context(db, caller, mayWait)).then(resolveFields),
      );
    const governed = caller.kind === 'agent' && !call.operation.ungoverned;
    const write = (ctx: Context) =>
      governed ? supervision.govern(ctx, call, () => handle(ctx)) : handle(ctx);
    const work = (ctx: Context) => {
      if (ctx.caller !== caller) permitCall(ctx.caller, call.operation);
      return call.key ? once(ctx, call, () => write(ctx)) : write(ctx);
    };
    return this.transact(caller, work, { call, mayWait }).then(resolveFields);
  }

  /** For a worker's own bookkeeping, which no caller asks for. */
  async asServer<Result>(workspaceId: number, work: (ctx: Context) => Promise<Result>): Promise<Result> {
    return this.transact(await this.authenticate({ kind: 'system', workspaceId }, 'system'), work);
  }

  /**
   * Runs `work` in a transaction with its events and jobs, and then wakes whoever waits.
   * If the caller's access changes meanwhile, `work` is rolled back and runs again for the caller as they are then.
   */
  async transact<Result>(
    first: Caller,
    work: (ctx: Context) => Promise<Result>,
    { call, mayWait = false }: { call?: Call; mayWait?: boolean } = {},
  ): Promise<Result> {
    const { signals, timings, log } = this.parts;
    const keep = !call?.dryRun;
    let caller = first;
    const attempt = async (db: Session, drafts: Drafts) => {
      const ctx = this.context(db, caller, mayWait);
      const result = await work(ctx);
      ctx.flush();
      if (keep && ctx.files.length > 0) await drafts.prepare(ctx.files);
      confirmAccess(ctx);
      return { ctx, result };
    };
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      try {
        const { ctx, result } = await this.session(caller, call, (db) => {
          const drafts = new Drafts(db);
          return drafts.follow(db.atomically(() => attempt(db, drafts), keep));
        });
        if (keep) for (const topic of ctx.topics) signals.send(topic);
        return result;
      } catch (error) {
        if (isAccessChanged(error)) caller = await this.reauthenticate(caller);
        else if (isDeadlock(error)) {
          // Locks are taken in one order where they can be. A graph of tasks has no such order.
          log.warn({ operation: call?.operation.name }, 'A call met a deadlock, and is run again');
          timings.deadlock?.();
        } else throw error;
      }
    }
    throw new Refusal(
      'unavailable',
      'Other changes kept getting in the way, and nothing was changed. Try again.',
    );
  }
}
