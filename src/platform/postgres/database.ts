import { setImmediate } from 'node:timers/promises';
import { sql } from 'kysely';
import pg from 'pg';
import type { Log } from '../log.ts';
import { type Owner, Slots, type Wait } from '../slots.ts';
import { DatabaseDown, DISK_FULL, disconnectionOf, endsConnection, refusalOf, sqlStateOf } from './outage.ts';
import { Session } from './session.ts';
import { NoAnswer, STATEMENT_MS, WatchedClient } from './watched-client.ts';

export const SCHEMA = 'nightdesk';

/** A server that is tuned for another program may acknowledge a commit before it is on disk. */
const DURABLE_COMMITS = `select set_config('synchronous_commit', 'on', false) where current_setting('synchronous_commit') = 'off'`;

// Every statement is written for an index and planned once for each connection. These settings keep
// the planner to the indexes while tables are small enough to tempt it.
const SESSION_SETTINGS = `
  set search_path = ${SCHEMA};
  set timezone = 'UTC';
  set datestyle = 'ISO';
  set default_transaction_isolation = 'read committed';
  set plan_cache_mode = force_generic_plan;
  set enable_seqscan = off;
  set enable_hashjoin = off;
  set enable_mergejoin = off;
  set random_page_cost = 1.1;
  set max_parallel_workers_per_gather = 0;
  set gin_pending_list_limit = '256kB';
  set jit = off;
  ${DURABLE_COMMITS}`;

// Left alone, pg gives bigint and numeric as text, and a date as midnight in this machine's zone.
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);
types.setTypeParser(pg.types.builtins.DATE, (text: string) => text);

/**
 * In milliseconds: how long work may wait for a connection, for a lock and for a statement,
 * how long it may leave its transaction idle, and how long a connection that nobody uses is kept.
 */
const DEADLINES = {
  ordinary: { queue: 20_000, lock: 8000, statement: STATEMENT_MS.ordinary, idle: 30_000, unused: 600_000 },
  bulk: { queue: 240_000, lock: 240_000, statement: STATEMENT_MS.bulk, idle: 240_000, unused: 10_000 },
};

interface Options {
  /** Imports and exports are `bulk`. */
  work?: keyof typeof DEADLINES;
  /** For a Postgres on this machine, which cannot say so itself once it has died of it. */
  diskIsFull?(): boolean;
}

/** Whom a connection is for. Work that may wait for a lock or take long must name its workspace. */
interface Borrower {
  workspaceId: Owner;
  gone?: Wait['gone'];
}

const SERVER: Borrower = { workspaceId: undefined };

const allBusy = () => new DatabaseDown("The database's connections are all busy, and nothing was changed.");

type Work<Result> = (db: Session) => Promise<Result>;

interface Loan {
  client: Promise<pg.PoolClient>;
  users: number;
  owner: Owner;
}

export class Database {
  readonly url: string;
  private readonly log: Log;
  private readonly options: Options;
  private readonly pool: pg.Pool;
  /** One for each connection. Callers wait here, where they take turns, and never in the pool's own queue. */
  private readonly slots: Slots;
  private readonly sessions = new WeakMap<pg.PoolClient, Session>();
  /** The error that each broken connection ended with. */
  private readonly broken = new WeakMap<pg.PoolClient, Error>();
  private gathering: Loan | undefined;

  constructor(url: string, size: number, log: Log, options: Options = {}) {
    this.url = url;
    this.log = log;
    this.options = options;
    this.slots = new Slots(size);
    const { lock, statement, idle, unused } = this.deadlines;
    const timeouts = `set lock_timeout = ${lock}; set statement_timeout = ${statement};
      set idle_in_transaction_session_timeout = ${idle};`;
    const client = { connectionString: url, application_name: 'nightdesk', statementMs: statement };
    this.pool = new pg.Pool({
      ...client,
      Client: WatchedClient,
      max: size,
      pipeline: true,
      idleTimeoutMillis: unused,
      types,
      onConnect: (client) => client.query(timeouts + SESSION_SETTINGS),
    });
    this.pool.on('connect', (client) =>
      client.on('error', (error) => this.broken.getOrInsert(client, error)),
    );
    this.pool.on('error', (error) =>
      log.debug({ reason: error.message }, 'An idle database connection closed'),
    );
  }

  private get deadlines() {
    return DEADLINES[this.options.work ?? 'ordinary'];
  }

  /** Lends one connection for the length of `work`. */
  session<Result>(work: Work<Result>, borrower = SERVER): Promise<Result> {
    return this.use({ client: this.connect(borrower), users: 0, owner: borrower.workspaceId }, work);
  }

  /**
   * For short work that needs no transaction and waits for no lock. All that comes in one turn of the
   * event loop shares a connection, and so one system call.
   */
  sharedSession<Result>(work: Work<Result>): Promise<Result> {
    this.gathering ??= {
      users: 0,
      owner: undefined,
      client: setImmediate().then(() => {
        this.gathering = undefined;
        return this.connect(SERVER);
      }),
    };
    return this.use(this.gathering, work);
  }

  /** Postgres cannot see that one connection waits for the other, so only the deadline for a lock ends a deadlock. */
  private separately<Result>(work: Work<Result>): Promise<Result> {
    const other = new Database(this.url, 1, this.log);
    return other.transaction(work).finally(() => other.close());
  }

  private async connect({ workspaceId, gone }: Borrower): Promise<pg.PoolClient> {
    await this.slots.take(workspaceId, { ms: this.deadlines.queue, tooLong: allBusy, gone });
    try {
      return await this.pool.connect();
    } catch (cause) {
      const down = this.disconnected(cause as Error);
      this.slots.release(workspaceId);
      throw down;
    }
  }

  /** If Postgres does not answer, those who wait for a connection are told now, and do not each find it out in turn. */
  private disconnected(cause: Error): DatabaseDown {
    const down = new DatabaseDown(this.options.diskIsFull?.() ? DISK_FULL : disconnectionOf(cause), {
      cause,
    });
    if (cause instanceof NoAnswer) this.slots.refuseWaiters(down);
    return down;
  }

  private async use<Result>(loan: Loan, work: Work<Result>): Promise<Result> {
    loan.users++;
    const client = await loan.client;
    const db =
      this.sessions.get(client) ??
      new Session(client as unknown as pg.Client, (work) => this.separately(work));
    this.sessions.set(client, db);
    try {
      return await work(db);
    } catch (cause) {
      if (endsConnection(cause)) this.broken.set(client, cause as Error);
      const [ended, refusal] = [this.broken.get(client), refusalOf(cause)];
      if (refusal) throw new DatabaseDown(refusal, { cause });
      throw ended ? this.disconnected(ended) : cause;
    } finally {
      if (--loan.users === 0) {
        db.reset();
        client.release(this.broken.has(client));
        this.slots.release(loan.owner);
      }
    }
  }

  transaction<Result>(work: Work<Result>, borrower = SERVER): Promise<Result> {
    return this.session((db) => db.atomically(() => work(db)), borrower);
  }

  get load() {
    const { totalCount, idleCount } = this.pool;
    return { busy: totalCount - idleCount, idle: idleCount, waiting: this.slots.waiting };
  }

  close(): Promise<void> {
    return this.pool.end();
  }
}

export const isDeadlock = (error: unknown) => sqlStateOf(error) === '40P01';

/** A value did not fit its column, or broke a constraint. */
export function isBadData(error: unknown): error is Error {
  return error instanceof pg.DatabaseError && /^(2[23]|54)/.test(error.code ?? '');
}

/** Within a transaction, lets the planner read and join whole tables, or keeps it to the indexes again. */
export function planForBulk(db: Session, on: boolean): void {
  for (const way of ['seqscan', 'hashjoin', 'mergejoin']) db.send(sql.raw(`set local enable_${way} = ${on}`));
  db.send(sql.raw(`set local plan_cache_mode = ${on ? 'force_custom_plan' : 'force_generic_plan'}`));
  db.send(sql.raw(`set local work_mem = ${on ? `'64MB'` : 'default'}`));
}
