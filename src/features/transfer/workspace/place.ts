// Moves staged rows into their tables. A reference can only come to mean a row of the same file, or one that
// the caller can see and that the file has too.
import { type RawBuilder, sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { planForBulk } from '../../../platform/postgres/database.ts';
import { analyze, type Counter, LONG, takeNumbersFor } from '../bulk.ts';
import { type Column, idsOf, isOwner, seesRow, type Table } from './schema.ts';
import { damaged, stagedOf } from './stage.ts';

/** Refs have nine digits at most, and an import may not use them all up. */
const LAST_NUMBER = 500_000_000;

const target = ({ name }: Column) => sql.id(`to_${name}`);

const joined = (table: Table, columns: Column[]) =>
  sql`${stagedOf(table.name)} s ${sql.join(
    columns.flatMap((column) =>
      column.refers
        ? sql`left join ${idsOf(column.refers)} ${target(column)} on ${target(column)}.in_file = s.${sql.id(column.name)}`
        : [],
    ),
    sql` `,
  )}`;

function valueFor(column: Column): RawBuilder<unknown> {
  const value = column.refers ? sql`${target(column)}.id` : sql`s.${sql.id(column.name)}`;
  // A column that came after the file was written takes its default.
  return column.required && column.default ? sql`coalesce(${value}, ${sql.raw(column.default)})` : value;
}

/** Finds the rows that are here already, and gives ids to the others. What hangs on a task that is here stays out. */
export function pairIds({ db, caller }: Context, tables: Table[], table: Table): void {
  const paired = ['actors', ...tables.slice(0, tables.indexOf(table)).map(({ name }) => name)];
  const columns = table.columns.filter(({ refers }) => !refers || paired.includes(refers));
  const same = columns.filter(({ name }) => table.same?.includes(name) ?? !table.derive?.[name]);
  const print = (values: RawBuilder<unknown>[]) => sql`md5(row(${sql.join(values)})::text)`;
  const known = sql.join(
    [
      sql`s._gone or here.print is not null`,
      ...columns.filter(isOwner).map((column) => sql`${target(column)}.known`),
      ...columns
        .filter(({ required, refers }) => required && refers)
        .map((column) => sql`${target(column)}.known and ${target(column)}.id is null`),
    ],
    sql` or `,
  );
  const newId =
    table.id?.type === 'uuid'
      ? sql`gen_random_uuid()`
      : sql`nextval(pg_get_serial_sequence(${table.name}, 'id'))`;
  db.send(sql`analyze ${stagedOf(table.name)}`);
  db.send(sql`
    create temp table ${idsOf(table.name)} on commit drop as
    select _row, in_file, known, ${table.id ? sql`case when known then id else ${newId} end as` : sql``} id from (
      select s._row, s.id as in_file, coalesce(${known}, false) as known, here.id
      from ${joined(table, columns)} left join (
        select distinct on (1) ${print(same.map(({ name }) => sql`x.${sql.id(name)}`))} as print, ${table.id ? sql`x.id` : sql`0 as id`}
        from ${sql.id(table.name)} x where ${seesRow(caller, tables, table, 'x')}) here on here.print = ${print(same.map(valueFor))}
      order by s._row offset 0) in_order`);
  if (table.key) db.send(sql`create unique index on ${idsOf(table.name)} (in_file)`);
  db.send(sql`analyze ${idsOf(table.name)}`);
}

/** A FROM clause with its WHERE: the staged rows `s` that are new, each with its ids as `own`. */
const newRows = (table: Table, columns: Column[] = []) =>
  sql`${joined(table, columns)} join ${idsOf(table.name)} own on own._row = s._row where not own.known`;

/** The rows that an import has added to a table with ids. */
export const added = (table: string) => sql`(select id from ${idsOf(table)} where not known)`;

/** How much to add to the file's numbers. It is 0, so that refs stay as they were, unless those are taken here. */
export async function shiftOf(
  ctx: Context,
  tables: Table[],
  counter: Counter,
  lastInFile = 0,
): Promise<number> {
  const numbers = tables
    .filter((table) => table.counter === counter)
    .map((table) => sql`select s.number from ${newRows(table)}`);
  const { lowest, highest, last } = await ctx.db.row(sql<{
    lowest: number | null;
    highest: number | null;
    last: number;
  }>`
    select min(number) as lowest, max(number) as highest,
      coalesce((select last from counters where workspace_id = ${ctx.caller.workspaceId} and kind = ${counter}), 0) as last
    from (${sql.join(numbers, sql` union all `)}) numbers`);
  const before = lowest === null ? last : Math.min(last, lowest - 1);
  const count = Math.max(lastInFile, highest ?? 0) - before;
  if (count <= 0) return 0;
  if (last + count > LAST_NUMBER) throw damaged(`its ${counter} numbers would go past ${LAST_NUMBER}`);
  const first = await takeNumbersFor(ctx, counter, count, true);
  return lowest === null ? 0 : first - 1 - before;
}

/** Makes the temporary table `ready`: the new rows as they will be, each with the first reference that leads nowhere. */
function makeReady({ db, caller }: Context, table: Table, shift: number): RawBuilder<unknown> {
  const values: [name: string, value: RawBuilder<unknown>][] = table.columns.map((column) => [
    column.name,
    column.name === 'number' && table.counter ? sql`s.number + ${shift}::integer` : valueFor(column),
  ]);
  if (table.id) values.push(['id', sql`own.id`]);
  if (table.hasWorkspace) values.push(['workspace_id', sql`${caller.workspaceId}::integer`]);
  const dangling = table.columns
    .filter(({ refers }) => refers)
    .map(
      (column) =>
        sql`case when s.${sql.id(column.name)} is not null and ${target(column)}.in_file is null then ${sql.lit(column.name)} end`,
    );
  db.send(sql`
    create temp table ready as
    select s._row, coalesce(${sql.join([...dangling, sql`null`])}) as _dangling,
      ${sql.join(values.map(([name, value]) => sql`${value} as ${sql.id(name)}`))}
    from ${newRows(table, table.columns)}`);
  return sql.join(values.map(([name]) => sql.id(name)));
}

export async function insertRows(ctx: Context, tables: Table[], table: Table, shift = 0): Promise<void> {
  const { db, caller } = ctx;
  const columns = makeReady(ctx, table, shift);
  const [lost] = await db.rows(sql<{ _row: number; _dangling: string }>`
    select _row, _dangling from ready where _dangling is not null order by _row limit 1`);
  if (lost) throw damaged(`${table.name}, row ${lost._row}, ${lost._dangling}: the file has no such row`);

  // The checks of foreign keys are planned once for the connection, and must keep to the indexes.
  planForBulk(db, false);
  db.send(sql`
    insert into ${sql.id(table.name)} (${columns}) overriding system value
    select ${columns} from ready order by _row ${table.id ? sql`` : sql`on conflict do nothing`}`);
  planForBulk(db, true);
  const { foreign, rows } = await db.row(sql<{ foreign: number | null; rows: number }>`
    select min(_row) filter (where (${seesRow(caller, tables, table, 'x')}) is not true) as foreign, count(*) as rows
    from ready x`);
  if (foreign && !table.importsHidden) {
    throw new Refusal(
      'forbidden',
      `Row ${foreign} of the export's ${table.name} is someone else's alone, so nothing was imported. You can import only what you could export.`,
    );
  }
  db.send(sql`drop table ready`);
  if (rows >= LONG) analyze(ctx, [table.name]);
}
