import { setImmediate } from 'node:timers/promises';
import { sql } from 'kysely';
import pg from 'pg';
import type { Log } from '../log.ts';
import { Session } from './session.ts';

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

/** Postgres could not be reached, or went away during the call. */
export class DatabaseDown extends Error {}

/** Connection faults, exhausted resources and shutdowns, by SQLSTATE class. */
const OUTAGE = /^(08|53|57P)/;

type Work<Result> = (db: Session) => Promise<Result>;

interface Loan {
  client: Promise<pg.PoolClient>;
  users: number;
}

export class Database {
  readonly url: string;
  private readonly log: Log;
  private readonly pool: pg.Pool;
  private readonly sessions = new WeakMap<pg.PoolClient, Session>();
  private readonly broken = new WeakSet<pg.PoolClient>();
  private gathering: Loan | undefined;

  constructor(url: string, size: number, log: Log) {
    this.url = url;
    this.log = log;
    this.pool = new pg.Pool({
      connectionString: url,
      application_name: 'nightdesk',
      max: size,
      pipeline: true,
      keepAlive: true,
      connectionTimeoutMillis: 20_000,
      idleTimeoutMillis: 600_000,
      types,
      onConnect: (client) => client.query(SESSION_SETTINGS),
    });
    this.pool.on('connect', (client) => client.on('error', () => this.broken.add(client)));
    this.pool.on('error', (error) =>
      log.debug({ reason: error.message }, 'An idle database connection closed'),
    );
  }

  /** Lends one connection for the length of `work`. */
  session<Result>(work: Work<Result>): Promise<Result> {
    return this.use({ client: this.pool.connect(), users: 0 }, work);
  }

  /**
   * For short work that needs no transaction and waits for no lock. All that comes in one turn of the
   * event loop shares a connection, and so one system call.
   */
  sharedSession<Result>(work: Work<Result>): Promise<Result> {
    this.gathering ??= {
      users: 0,
      client: setImmediate().then(() => {
        this.gathering = undefined;
        return this.pool.connect();
      }),
    };
    return this.use(this.gathering, work);
  }

  private apart<Result>(work: Work<Result>): Promise<Result> {
    const other = new Database(this.url, 1, this.log);
    return other
      .transaction((db) => {
        // Postgres cannot see that one connection waits for the other, so it would not find a deadlock.
        db.send(sql`set local lock_timeout = '30s'`);
        return work(db);
      })
      .finally(() => other.close());
  }

  private async use<Result>(loan: Loan, work: Work<Result>): Promise<Result> {
    loan.users++;
    const client = await loan.client.catch((cause: Error) => {
      throw new DatabaseDown(cause.message, { cause });
    });
    const db =
      this.sessions.get(client) ?? new Session(client as unknown as pg.Client, (work) => this.apart(work));
    this.sessions.set(client, db);
    try {
      return await work(db);
    } catch (cause) {
      if (cause instanceof pg.DatabaseError && OUTAGE.test(cause.code ?? '')) this.broken.add(client);
      throw this.broken.has(client) ? new DatabaseDown((cause as Error).message, { cause }) : cause;
    } finally {
      if (--loan.users === 0) {
        db.reset();
        client.release(this.broken.has(client));
      }
    }
  }

  transaction<Result>(work: Work<Result>): Promise<Result> {
    return this.session((db) => db.atomically(() => work(db)));
  }

  get load() {
    const { totalCount, idleCount, waitingCount } = this.pool;
    return { busy: totalCount - idleCount, idle: idleCount, waiting: waitingCount };
  }

  close(): Promise<void> {
    return this.pool.end();
  }
}

export const sqlStateOf = (error: unknown) => (error instanceof pg.DatabaseError ? error.code : undefined);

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
