// The JSON export. Ids are counted afresh from 1, so the same workspace gives the same bytes wherever it is.
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { planForBulk } from '../../../platform/postgres/database.ts';
import { inBatches } from '../bulk.ts';
import { jsonList } from '../download.ts';
import { unmarked } from '../names.ts';
import { exportedActors, numberActors } from './actors.ts';
import { FORMAT_VERSION, idsOf, keptTables, seesRow, type Table } from './schema.ts';

type Row = Record<string, unknown>;

function rowsOf({ caller }: Context, tables: Table[], table: Table) {
  const columns = table.columns.filter(({ name }) => !table.derive?.[name]);
  const values = columns.map(({ name, refers }) => ({
    name,
    // A reference to what the caller cannot see is left empty.
    value: refers ? sql`${sql.id(`to_${name}`)}.in_file` : sql`x.${sql.id(name)}`,
    join:
      refers &&
      sql`left join ${idsOf(refers)} ${sql.id(`to_${name}`)} on ${sql.id(`to_${name}`)}.id = x.${sql.id(name)}`,
  }));
  if (table.key === 'id')
    values.unshift({
      name: 'id',
      value: sql`own.in_file`,
      join: sql`join ${idsOf(table.name)} own on own.id = x.id`,
    });
  const order = [
    ...(table.order ? [sql`x.${sql.id(table.order)}`] : []),
    ...(table.id
      ? []
      : values.filter((_, index) => columns[index]?.type !== 'json').map(({ value }) => value)),
  ];
  return sql<{ row: Row }>`
    select (select to_json(r) from (select ${sql.join(values.map(({ name, value }) => sql`${value} as ${sql.id(name)}`))}) r) as row
    from ${sql.id(table.name)} x ${sql.join(
      values.flatMap(({ join }) => join || []),
      sql` `,
    )}
    where ${seesRow(caller, tables, table, 'x')} order by ${sql.join(order)}`;
}

async function* tidied(table: Table, batches: AsyncIterable<{ row: Row }[]>) {
  for await (const batch of batches)
    yield batch.map(({ row }) => {
      const [holder, field = ''] = table.signed?.(row as never) ?? [];
      if (typeof holder?.[field] === 'string') holder[field] = unmarked(holder[field]);
      // JSON leaves out what is undefined.
      for (const name in row) row[name] ??= undefined;
      return row;
    });
}

export async function* writeWorkspace(ctx: Context): AsyncGenerator<string> {
  const { db, caller } = ctx;
  const tables = await keptTables(db);
  planForBulk(db, true);
  // A nested loop is quadratic if the statistics are behind, as after an import. It is also Postgres's choice for a cursor.
  db.send(sql`set local enable_nestloop = off`);
  for (const table of tables.filter(({ key }) => key)) {
    const inFile =
      table.key === 'number'
        ? sql`x.number`
        : sql`row_number() over (order by x.${sql.id(table.order ?? '')})`;
    db.send(sql`
      create temp table ${idsOf(table.name)} as select x.id, ${inFile} as in_file
      from ${sql.id(table.name)} x where ${seesRow(caller, tables, table, 'x')}`);
    db.send(sql`analyze ${idsOf(table.name)}`);
  }
  numberActors(ctx, tables);

  const head = await db.row(sql<Row>`
    select ${FORMAT_VERSION}::integer as nightdesk, json_build_object('name', w.name, 'timezone', w.timezone) as workspace,
      (select settings from people where id = ${caller.personId}),
      (select coalesce(jsonb_object_agg(kind, last), '{}') from counters
        where workspace_id = w.id and last > 0 and kind = any(${tables.flatMap(({ counter }) => counter ?? [])})) as numbers
    from workspaces w where w.id = ${caller.workspaceId}`);
  yield `${JSON.stringify(head).slice(0, -1)},\n"tables":{\n"actors":`;
  yield* jsonList(exportedActors(ctx));
  for (const table of tables) {
    yield `,\n"${table.name}":`;
    yield* jsonList(tidied(table, inBatches(ctx, rowsOf(ctx, tables, table))));
  }
  yield '\n}}\n';
}
