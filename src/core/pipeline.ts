// The one way into Nightdesk. Every call, from every adapter and from the sweepers, passes through here.
import type { Via } from '../../db/shapes.ts';
import type { Log } from '../platform/log.ts';
import { type Database, DatabaseDown, isDeadlock } from '../platform/postgres/database.ts';
import type { Session } from '../platform/postgres/session.ts';
import type { Signals, Sleeper } from '../platform/signals.ts';
import type { Caller, Credential } from './caller.ts';
import { Context, Waiting } from './context.ts';
import { Refusal } from './errors.ts';
import { once } from './idempotency.ts';
import type { Operation } from './operation.ts';
import { parseArguments } from './parse.ts';
import { permitArguments, permitCall } from './permit.ts';
import { fit, roomFor } from './size.ts';
import { nearest, quote } from './text.ts';

/** Signals are hints, so a waiting call also looks for itself this often. */
const POLL_MS = 5000;
const DEADLOCK_RETRIES = 3;

/** Signalled when a key is revoked, to end its waiting calls. */
export const keyTopic = (id: string) => `key:${id}`;

interface Parts {
  operations: readonly Operation[];
  authenticate(db: Session, credential: Credential, via: Via): Promise<Caller>;
  database: Database;
  signals: Signals;
  log: Log;
  url: string;
}

interface Call {
  operation: Operation;
  input: Record<string, unknown>;
  key: string | undefined;
  dryRun: boolean;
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
      .session((db) => this.parts.authenticate(db, credential, via))
      .catch((error) => Promise.reject(this.refusalFor(error)));
  }

  /** Runs an operation. It fails only with a `Refusal`. `gone` says that the caller has hung up. */
  async call<Result extends object>(
    caller: Caller,
    operation: Operation<string, never, Result>,
    raw: unknown,
    gone?: () => AbortSignal,
  ): Promise<Result> {
    try {
      permitCall(caller, operation);
      const { idempotency_key, dry_run, ...input } = parseArguments(
        operation.schema,
        raw,
        operation.jsonSchema,
      );
      permitArguments(caller, operation, input);
      const call = { operation, input, key: idempotency_key as string | undefined, dryRun: dry_run === true };
      const result = await (input.wait_seconds
        ? this.wait(caller, call, gone?.())
        : this.attempt(caller, call));
      return fit(
        call.dryRun ? { ...result, dry_run: true } : result,
        roomFor(caller),
        operation.readOn,
      ) as Result;
    } catch (error) {
      throw this.refusalFor(error);
    }
  }

  /** Has waiting calls answer now, so that the server can stop. */
  drain(): void {
    this.draining = true;
    for (const sleeper of this.sleepers) sleeper.abort();
  }

  /** What to tell a caller about any error. Only the log learns the cause of an unexpected one. */
  refusalFor(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    if (error instanceof DatabaseDown) {
      this.parts.log.warn({ reason: error.message }, 'The database is out of reach');
      return new Refusal(
        'unavailable',
        'The database is out of reach. Try again shortly; an idempotency_key makes a repeated write safe.',
      );
    }
    this.parts.log.error({ err: error }, 'A call failed');
    return new Refusal(
      'internal',
      "Nightdesk failed, and nothing was changed. The server's log has the cause.",
    );
  }

  private async wait(first: Caller, call: Call, gone?: AbortSignal): Promise<object> {
    const deadline = performance.now() + Number(call.input.wait_seconds) * 1000;
    const alarm = new AbortController();
    let sleeper: Sleeper | undefined;
    this.sleepers.add(alarm);
    gone?.addEventListener('abort', () => alarm.abort());
    try {
      for (let caller = first; ; caller = await this.authenticate(first.credential, first.via)) {
        // Nothing is claimed for a caller who is no longer there to hear of it.
        if (gone?.aborted) throw new Refusal('unavailable', 'The caller hung up.');
        try {
          return await this.attempt(caller, call, !this.draining && performance.now() < deadline);
        } catch (error) {
          if (!(error instanceof Waiting)) throw error;
          // The first time round it looks again at once: a signal may have come before it was watching.
          if (sleeper) await sleeper.sleep(Math.min(POLL_MS, deadline - performance.now()), alarm.signal);
          sleeper ??= this.parts.signals.watch(error.watch, {
            topics: caller.key ? [keyTopic(caller.key.id)] : [],
          });
        }
      }
    } finally {
      sleeper?.leave();
      this.sleepers.delete(alarm);
    }
  }

  private async attempt(caller: Caller, call: Call, mayWait = false): Promise<object> {
    for (let retries = 0; ; retries++) {
      try {
        return await this.parts.database.session((db) =>
          this.run(new Context(db, caller, this.parts.url, mayWait), call),
        );
      } catch (error) {
        // Locks are taken in one order where they can be. A graph of tasks has no such order.
        if (!isDeadlock(error) || retries === DEADLOCK_RETRIES) throw error;
      }
    }
  }

  private async run(ctx: Context, { operation, input, key, dryRun }: Call): Promise<object> {
    const handle = () => operation.run(ctx, input as never);
    if (operation.effect === 'reads') return handle();
    const result = await ctx.db.atomically(async () => {
      const result = await (key ? once(ctx, { operation, input, key }, handle) : handle());
      ctx.flush();
      return result;
    }, !dryRun);
    if (!dryRun) for (const topic of ctx.topics) this.parts.signals.send(topic);
    return result;
  }
}
