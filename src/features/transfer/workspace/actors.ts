// Who is who in an export. Whoever imports it stands in for whoever exported it, with their agents.
// Everyone else arrives as a former member, marked as imported: a file never speaks for a person who is here.
import { sql } from 'kysely';
import { z } from 'zod';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { line } from '../../../core/fields.ts';
import { agentNamed } from '../../people/index.ts';
import { inBatches } from '../bulk.ts';
import { asImported, unmarked } from '../names.ts';
import { idsOf, seesRow, type Table } from './schema.ts';

export const MOST_ACTORS = 2000;

const id = z.int32();

export const ACTOR = z.discriminatedUnion('kind', [
  z.strictObject({ id, kind: z.enum(['you', 'system']) }),
  z.strictObject({ id, kind: z.literal('person'), name: line().min(1) }),
  z.strictObject({ id, kind: z.literal('agent'), name: line().min(1), person_id: id }),
]);

export type Actor = z.output<typeof ACTOR>;

/** Gives ids in the file to the actors whom its rows name. */
export function numberActors({ db, caller }: Context, tables: Table[]): void {
  const named = tables.flatMap((table) => {
    const columns = table.columns
      .filter(({ refers }) => refers === 'actors')
      .map(({ name }) => sql`x.${sql.id(name)}`);
    if (columns.length === 0) return [];
    return sql`select distinct unnest(array[${sql.join(columns)}]) from ${sql.id(table.name)} x where ${seesRow(caller, tables, table, 'x')}`;
  });
  db.send(sql`
    create temp table ${idsOf('actors')} as
    with named (id) as (${sql.join(named, sql` union `)})
    select a.id, row_number() over (order by a.id <> ${caller.personId}, a.kind desc, a.person_id <> ${caller.personId},
      case when a.person_id = ${caller.personId} then lower(a.name) end collate "C", a.id) as in_file
    from actors a where a.id in (select id from named union select person_id from actors where id in (select id from named))`);
}

export async function* exportedActors(ctx: Context): AsyncGenerator<object[]> {
  const actors = sql<{ id: number; kind: string; name: string; person_id: number | null }>`
    select own.in_file as id, case when a.id = ${ctx.caller.personId} then 'you' else a.kind end as kind, a.name,
      (select in_file from ${idsOf('actors')} where id = a.person_id) as person_id
    from ${idsOf('actors')} own join actors a on a.id = own.id order by own.in_file`;
  for await (const batch of inBatches(ctx, actors))
    yield batch.map(({ id, kind, name, person_id }) =>
      kind === 'you' || kind === 'system'
        ? { id, kind }
        : { id, kind, name: unmarked(name), person_id: person_id ?? undefined },
    );
}

/** `taken` are those who stand for others in the same file, who may have the same name. */
async function formerMember({ db, caller }: Context, name: string, taken: number[]): Promise<number> {
  const { id } = await db.row(sql<{ id: number }>`
    with earlier as (
      select a.id from people p join actors a on a.id = p.id
      where p.workspace_id = ${caller.workspaceId} and p.removed_at is not null and p.email = '' and a.name = ${name}
        and a.id <> all(${taken}) order by a.id limit 1),
    actor as (
      insert into actors (workspace_id, kind, name) select ${caller.workspaceId}, 'person', ${name}
      where not exists (select from earlier) returning id),
    person as (
      insert into people (id, workspace_id, email, email_vouched, role, removed_at)
      select id, ${caller.workspaceId}, '', false, 'member', now() from actor)
    select id from earlier union all select id from actor`);
  return id;
}

/** Finds or makes each actor of a file, and pairs their ids. */
export async function placeActors(ctx: Context, actors: Actor[]): Promise<void> {
  const { db, caller } = ctx;
  const system = await db.row(
    sql<{ id: number }>`select id from actors where workspace_id = ${caller.workspaceId} and kind = 'system'`,
  );
  const people = new Map<number, number>();
  const ids: [inFile: number, id: number][] = [];
  for (const actor of actors) {
    if (actor.kind === 'system') ids.push([actor.id, system.id]);
    if (actor.kind === 'you') people.set(actor.id, caller.personId);
    if (actor.kind === 'person')
      people.set(actor.id, await formerMember(ctx, asImported(actor.name), [...people.values()]));
  }
  for (const actor of actors.filter((actor) => actor.kind === 'agent')) {
    const personId = people.get(actor.person_id);
    if (!personId) throw new Refusal('validation', `Actor ${actor.id} is the agent of nobody in the file.`);
    const name = personId === caller.personId ? actor.name : asImported(actor.name);
    // Looked for first, since making it again would lock it against a new key until the import ends.
    const [known] = await db.rows(
      sql<{
        id: number;
      }>`select id from actors where person_id = ${personId} and lower(name) = lower(${name})`,
    );
    ids.push([actor.id, known?.id ?? (await agentNamed(ctx.as({ ...caller, personId }), name, undefined))]);
  }
  ids.push(...people);
  db.send(
    sql`create temp table ${idsOf('actors')} (in_file bigint primary key, id integer, known boolean) on commit drop`,
  );
  db.send(
    sql`insert into ${idsOf('actors')} select *, false from unnest(${ids.map(([inFile]) => inFile)}::bigint[], ${ids.map(([, id]) => id)}::integer[])`,
  );
}
