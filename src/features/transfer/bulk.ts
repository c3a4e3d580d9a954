// What lets an import write a great deal in one transaction while the workspace goes on working.
import { type RawBuilder, sql } from 'kysely';
import { Context } from '../../core/context.ts';
import { lock } from '../../core/locks.ts';
import { takeNumbers } from '../../core/refs.ts';
import type { Assignment } from '../tasks/index.ts';

/** From this many tasks on, an import takes long enough for others to notice its locks. */
export const LONG = 500;

/** A batch is about this many characters, so that preparing one does not hold up other calls. */
export const BATCH_TEXT = 250_000;

export interface Placement {
  /** The project that was asked for, which is made if need be. */
  project(): Promise<string | null>;
  hasProject: boolean;
  assignment: Assignment;
}

/** Has the imports of a workspace take turns, so that the second finds the first's tasks. Nothing else waits for this. */
export const lockImports = (ctx: Context) => lock(ctx, 'import', ctx.caller.workspaceId);

export type Counter = Parameters<typeof takeNumbers>[1];

/**
 * The first of `count` numbers. A counter stays locked until its transaction ends, so a long import takes its
 * numbers in another. If it is then rolled back it gives them back, unless later ones have been taken.
 */
export async function takeNumbersFor(
  ctx: Context,
  kind: Counter,
  count: number,
  long = count >= LONG,
): Promise<number> {
  const { db, caller, url } = ctx;
  if (count === 0) return 1;
  if (!long) return takeNumbers(ctx, kind, count);
  const first = await db.separately((other) => takeNumbers(new Context(other, caller, url), kind, count));
  db.afterRollback(sql`
    update counters set last = ${first - 1}
    where workspace_id = ${caller.workspaceId} and kind = ${kind} and last = ${first - 1 + count}`);
  return first;
}

export async function takeIds(
  { db }: Context,
  table: 'tasks' | 'comments',
  count: number,
): Promise<number[]> {
  const { ids } = await db.row(sql<{ ids: number[] }>`
    select to_json(array(select nextval(${`${table}_id_seq`}::regclass) from generate_series(1, ${count}))) as ids`);
  return ids;
}

/** Has the word index take in its new entries in larger helpings, which is faster. */
export const indexInBulk = ({ db }: Context) => db.send(sql`set local gin_pending_list_limit = '4MB'`);

/** Tells the planner that tables have grown. */
export function analyze({ db }: Context, tables: string[]): void {
  db.send(sql`analyze (skip_locked) ${sql.join(tables.map((table) => sql.id(table)))}`);
}

/** Lets each batch be prepared while Postgres writes the one before, and never further ahead than that. */
export class Ahead {
  private readonly ctx: Context;
  private written: Promise<unknown> = Promise.resolve();

  constructor(ctx: Context) {
    this.ctx = ctx;
  }

  async next(): Promise<void> {
    this.ctx.flush();
    const before = this.written;
    this.written = this.ctx.db.rows(sql`select`);
    // A failure is raised by the next wait, or by the commit.
    this.written.catch(() => {});
    await before;
  }
}

/** The rows of a query in batches, none of them empty. One such query runs at a time, in a transaction. */
export async function* inBatches<Row>({ db }: Context, query: RawBuilder<Row>): AsyncGenerator<Row[]> {
  db.send(sql`declare batches no scroll cursor for ${query}`);
  const fetch = () => db.rows(sql<Row>`fetch 250 from batches`);
  for (let rows = await fetch(); rows.length > 0; ) {
    // Asked for at once, so that Postgres and this process work side by side.
    const next = fetch();
    next.catch(() => {});
    yield rows;
    rows = await next;
  }
  db.send(sql`close batches`);
}
