import { sql } from 'kysely';
import type { ActorKind } from '../../../../db/shapes.ts';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { noSuch } from '../../../core/refusals.ts';
import { foldCase, quote } from '../../../core/text.ts';
import { holdRoster } from './roster.ts';

export interface Actor {
  id: number;
  kind: ActorKind;
  name: string;
}

/** Words that an `assignee` argument gives a meaning of their own. */
const RESERVED_NAMES = ['agent', 'agents', 'me', 'nobody'];

/** The name of the actor whose id is in `column`. */
export const nameOf = (column: string) =>
  sql<string>`(select name from actors where id = ${sql.raw(column)})`;

/** Whether the actor whose id is in `column` is an agent. */
export const isAgent = (column: string) =>
  sql<boolean>`(select kind = 'agent' from actors where id = ${sql.raw(column)})`;

/** A FROM clause with its WHERE: the actors `a` whom the caller can give work to, each with its person `p`. */
export const assignable = ({ caller }: Context) => sql`
  actors a join people p on p.id = coalesce(a.person_id, a.id)
  where a.workspace_id = ${caller.workspaceId} and p.removed_at is null
    and (a.kind = 'person' or a.shared or a.person_id = ${caller.personId})`;

/** A person by name or email, or one of the caller's own or the shared agents by name. */
export async function findActor(ctx: Context, wanted: string, only?: 'person'): Promise<Actor> {
  const { caller } = ctx;
  const key = foldCase(wanted).replace(/^@/, '');
  if (key === 'me') return { id: caller.actorId, kind: caller.kind, name: caller.name };
  holdRoster(ctx);
  const actors = await ctx.db.rows(sql<Actor & { email: string | null; person_id: number | null }>`
    select a.id, a.kind, a.name, a.person_id, case when a.kind = 'person' then p.email end as email
    from ${assignable(ctx)} and (a.kind = 'person' or ${!only})`);
  const named = actors.filter(({ name, email }) => foldCase(name) === key || email === key);
  const own = named.filter((actor) => actor.person_id === caller.personId || actor.kind === 'person');
  const [actor, another] = own.length > 0 ? own : named;
  if (another) {
    throw new Refusal('validation', `More than one is called ${quote(wanted)}. Name a person by email.`);
  }
  if (actor) return actor;
  throw noSuch(
    only ?? 'person or agent',
    wanted,
    actors.map(({ name }) => name),
  );
}

/** The caller's agent of that name, made now if this is its first key. */
export async function agentNamed(
  { db, caller }: Context,
  name: string,
  shared: boolean | undefined,
): Promise<number> {
  if (RESERVED_NAMES.includes(foldCase(name))) {
    throw new Refusal(
      'validation',
      `${quote(name)} has its own meaning as an assignee. Choose another name.`,
    );
  }
  const { id } = await db.row(sql<{ id: number }>`
    insert into actors (workspace_id, kind, name, person_id, shared)
    values (${caller.workspaceId}, 'agent', ${name}, ${caller.personId}, ${shared ?? false})
    on conflict (person_id, lower(name)) where person_id is not null
    do update set shared = coalesce(${shared ?? null}, actors.shared)
    returning id`);
  return id;
}
