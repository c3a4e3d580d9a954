import {
  type Compilable,
  type CompiledQuery,
  type DatabaseConnection,
  DummyDriver,
  Kysely,
  PostgresAdapter,
  PostgresIntrospector,
  PostgresQueryCompiler,
  type QueryResult,
  type RawBuilder,
} from 'kysely';
import pg from 'pg';
import type { DB } from '../../../db/types.ts';

/** Statements are prepared by name, up to this many shapes; rarer ones are planned each time. */
const MOST_PREPARED = 600;
const names = new Map<string, string>();

function nameOf(text: string): string | undefined {
  const known = names.get(text);
  if (known || names.size >= MOST_PREPARED) return known;
  return names.set(text, `s${names.size}`).get(text);
}

/** The wire of one connection. Statements are pipelined: they run in order, without waiting for replies. */
class Wire implements DatabaseConnection {
  /** The first failure. Inside a transaction it is the cause of all the later ones. */
  failure: unknown;
  private readonly client: pg.Client;

  constructor(client: pg.Client) {
    this.client = client;
  }

  write(text: string, values: readonly unknown[] = []): Promise<pg.QueryResult> {
    // All that is written in one turn of the event loop leaves in one system call.
    const { stream } = this.client.connection;
    if (!stream.writableCorked) {
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    return new Promise((resolve, reject) => {
      const query = new pg.Query(text, values as unknown[], (error, result) => {
        if (!error) return resolve(result);
        this.failure ??= error;
        reject(this.failure);
      });
      this.client.query(Object.assign(query, { name: values.length > 0 ? nameOf(text) : undefined }));
    });
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    const { rows, rowCount } = await this.write(sql, parameters);
    return { rows, numAffectedRows: BigInt(rowCount ?? 0) };
  }

  streamQuery(): never {
    throw new Error('A pipelined connection cannot stream.');
  }
}

class OneWireDriver extends DummyDriver {
  private readonly wire: Wire;

  constructor(wire: Wire) {
    super();
    this.wire = wire;
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    return this.wire;
  }
}

type Separately = <Result>(work: (db: Session) => Promise<Result>) => Promise<Result>;

/** Kysely on one borrowed connection. It cannot borrow a second, so it cannot starve the pool. */
export class Session extends Kysely<DB> {
  /** Runs brief `work` on a connection outside the pool, so that it commits whatever becomes of this transaction. */
  readonly separately: Separately;
  /** The last transaction got as far as its commit. */
  commitWasSent = false;
  private readonly wire: Wire;
  private last = '';
  private readonly onRollback: RawBuilder<unknown>[] = [];

  constructor(client: pg.Client, separately: Separately) {
    const wire = new Wire(client);
    super({
      dialect: {
        createAdapter: () => new PostgresAdapter(),
        createDriver: () => new OneWireDriver(wire),
        createIntrospector: (db) => new PostgresIntrospector(db),
        createQueryCompiler: () => new PostgresQueryCompiler(),
      },
    });
    this.wire = wire;
    this.separately = separately;
  }

  async rows<Row>(query: RawBuilder<Row>): Promise<Row[]> {
    const { sql, parameters } = query.compile(this);
    return (await this.wire.write(sql, parameters)).rows;
  }

  /** The row of a statement that always gives exactly one. */
  async row<Row>(query: RawBuilder<Row>): Promise<Row> {
    const [row] = await this.rows(query);
    if (!row) throw new Error('The statement gave no row.');
    return row;
  }

  /**
   * Sends a statement of a transaction without waiting for it, which saves a round trip.
   * Later statements see its effect; if it fails, they and the commit fail with its error.
   */
  send(query: Compilable | RawBuilder<unknown>): void {
    const { sql, parameters } = query.compile(this);
    this.wire.write(sql, parameters).catch(() => {});
  }

  /**
   * Has a statement run last in this transaction, in one message with the commit, which is cheaper than two.
   * Such a message takes no parameters. If the statement fails, nothing is committed.
   */
  sendWithCommit(query: RawBuilder<unknown>): void {
    this.last += `${query.compile(this).sql}; `;
  }

  /** Runs `work` in a transaction, and commits if `keep`. */
  async atomically<Result>(work: () => Promise<Result>, keep = true): Promise<Result> {
    this.wire.write('begin').catch(() => {});
    this.commitWasSent = false;
    this.last = '';
    try {
      const result = await work();
      this.commitWasSent = keep;
      await this.wire.write(this.last + (keep ? 'commit' : 'rollback'));
      if (this.wire.failure) throw this.wire.failure;
      if (keep) this.onRollback.length = 0;
      return result;
    } catch (error) {
      await this.wire.write('rollback').catch(() => {});
      throw error;
    } finally {
      for (const query of this.onRollback.splice(0)) await this.rows(query).catch(() => {});
    }
  }

  /** Has a statement tried if this transaction is rolled back, to take back what was done `separately`. */
  afterRollback(query: RawBuilder<unknown>): void {
    this.onRollback.push(query);
  }

  /** Readies the session for its next borrower. */
  reset(): void {
    this.wire.failure = undefined;
  }
}
