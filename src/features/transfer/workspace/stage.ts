// Reads an export into temporary tables, checking each row on the way.
import { sql } from 'kysely';
import { z } from 'zod';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { quote } from '../../../core/text.ts';
import { Ahead } from '../bulk.ts';
import { asImported } from '../names.ts';
import { valuesIn } from '../reading/json.ts';
import type { Upload } from '../upload.ts';
import { ACTOR, type Actor, MOST_ACTORS } from './actors.ts';
import { type Column, FORMAT_VERSION, type Table } from './schema.ts';
import * as shapes from './shapes.ts';

type Row = Record<string, unknown>;

export const stagedOf = (table: string) => sql.id(`staged_${table}`);

export const damaged = (what: string) =>
  new Refusal('validation', `This export was changed or damaged, and nothing was imported: ${what}.`);

/** Postgres checks the rest. It would also take "infinity" for a time, which nothing could show. */
const TYPES: Record<string, z.ZodType> = {
  text: shapes.text,
  'text[]': z.array(shapes.text).max(1000),
  'timestamp with time zone': z.iso.datetime({ offset: true }),
  date: z.iso.date(),
  numeric: z.number().min(0),
  'double precision': z.number(),
};

function shapeOf(table: Table, { name, type, refers }: Column): z.ZodType {
  const shape = table.shape?.[name] ?? (refers ? z.int() : name === 'number' ? z.int().min(1) : TYPES[type]);
  if (!shape && type.startsWith('json')) throw new Error(`Give ${table.name}.${name} a shape in tables.ts.`);
  return shape ?? z.unknown();
}

function checked<Value>(shape: z.ZodType<Value>, value: unknown, where: () => string): Value {
  const { error, data } = shape.safeParse(value);
  const [issue] = error?.issues ?? [];
  if (!issue) return data as Value;
  throw damaged(`${[where(), ...issue.path].join(', ')}: ${issue.message}`.toWellFormed().slice(0, 500));
}

/** Makes a table's temporary twin, and returns what adds rows to it. */
function stager({ db }: Context, table: Table) {
  const derived = Object.entries(table.derive ?? {});
  const shape = z.strictObject({
    ...(table.key === 'id' && { id: z.int() }),
    ...Object.fromEntries(
      table.columns
        .filter(({ name }) => !table.derive?.[name])
        .map((column) => {
          const shape = shapeOf(table, column);
          return [column.name, column.required && column.default === null ? shape : shape.nullish()];
        }),
    ),
  });
  const columns = sql.join([
    // Where it is in the file, its id there, and whether it was here and has been deleted for good.
    sql`_row integer, id bigint, _gone boolean`,
    ...table.columns.map(
      ({ name, type, refers }) => sql`${sql.id(name)} ${sql.raw(refers ? 'bigint' : type)}`,
    ),
  ]);
  db.send(sql`create temp table ${stagedOf(table.name)} (${columns}) on commit drop`);
  let place = 0;
  return (rows: Row[]) => {
    for (const row of rows) {
      const where = () => `${table.name}, row ${place}`;
      place++;
      // The row goes on as it was written, since the order of keys in JSON is the order in which they are shown.
      checked(shape, row, where);
      if (table.fits?.(row as never) === false) throw damaged(`${where()} does not fit its kind`);
      table.upgrade?.(row as never);
      const [holder, field = ''] = table.signed?.(row as never) ?? [];
      if (typeof holder?.[field] === 'string') holder[field] = asImported(holder[field]);
      for (const [name, derive] of derived) row[name] = derive(row as never);
      Object.assign(row, { _row: place, id: table.key && row[table.key] });
    }
    db.send(
      sql`insert into ${stagedOf(table.name)} select * from json_to_recordset(${JSON.stringify(rows)}) as given (${columns})`,
    );
  };
}

const HEAD = z.object({
  numbers: z.record(z.string(), z.int32().min(0)).default({}),
  settings: shapes.settings.default({}),
});

/** Returns what is not in a table of its own. */
export async function stage(ctx: Context, tables: Table[], upload: Upload) {
  const [path = ''] = upload.paths;
  const stagers = new Map(tables.map((table) => [table.name, stager(ctx, table)]));
  const ahead = new Ahead(ctx);
  const head: Row = {};
  const actors: Actor[] = [];
  const paths = ['$.nightdesk', '$.numbers', '$.settings', '$.tables.*.*'];
  for await (const found of valuesIn(path, upload.text(path), { paths })) {
    const batches = new Map<string, Row[]>();
    for (const { under, value } of found) {
      const [top = '', name] = under.map(String);
      if (top === 'nightdesk' && value !== FORMAT_VERSION) {
        throw new Refusal(
          'validation',
          `This export has format version ${quote(value)}, and this Nightdesk reads version ${FORMAT_VERSION}. Upgrade it.`,
        );
      }
      if (name === undefined) head[top] = value;
      else if (name === 'actors')
        actors.push(checked(ACTOR, value, () => `actors, row ${actors.length + 1}`));
      else if (!batches.get(name)?.push(value as Row)) batches.set(name, [value as Row]);
    }
    if (actors.length > MOST_ACTORS) throw damaged(`it has over ${MOST_ACTORS} actors`);
    for (const [name, rows] of batches) {
      const add = stagers.get(name);
      if (!add)
        throw new Refusal(
          'validation',
          `This Nightdesk has no place for the export's ${quote(name)}. Upgrade it.`,
        );
      add(rows);
    }
    await ahead.next();
  }
  return { actors, ...checked(HEAD, head, () => 'its head') };
}
