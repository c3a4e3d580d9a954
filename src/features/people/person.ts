import { sql } from 'kysely';
import { z } from 'zod';
import type { Role } from '../../../db/shapes.ts';
import { compact, flag } from '../../core/compact.ts';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { line } from '../../core/fields.ts';
import type { Session } from '../../platform/postgres/session.ts';
import { findActor } from './access/actors.ts';
import { lockRoster } from './access/roster.ts';

export interface Person {
  id: number;
  name: string;
  email: string;
  role: Role;
}

export const PERSON = sql.raw('p.id, a.name, p.email, p.role');

/** A FROM clause with its WHERE: the workspace's people `p`, each with its actor `a`. */
export const roster = ({ caller }: Context) =>
  sql`people p join actors a on a.id = p.id where p.workspace_id = ${caller.workspaceId} and p.removed_at is null`;

export const roleArgument = () => z.enum(['member', 'owner']);

export const personArgument = () => line().describe('An id from list_people, an email or a name');

export const personView = ({ caller }: Context, person: Person) =>
  compact({ ...person, you: flag(person.id === caller.personId) });

async function personWithId(ctx: Context, id: number): Promise<Person | undefined> {
  return (await ctx.db.rows(sql<Person>`select ${PERSON} from ${roster(ctx)} and p.id = ${id}`))[0];
}

export async function findPerson(ctx: Context, wanted: string): Promise<Person> {
  const id = /^\d{1,9}$/.test(wanted) ? Number(wanted) : (await findActor(ctx, wanted, 'person')).id;
  const person = await personWithId(ctx, id);
  if (!person) throw new Refusal('not_found', `There is no person ${id} in this workspace. See list_people.`);
  return person;
}

/** Locks the roster for an owner. Their role is read under the lock, so two owners cannot unseat each other. */
export async function lockAsOwner(ctx: Context, to: string): Promise<void> {
  lockRoster(ctx.db, ctx.caller.workspaceId);
  if ((await personWithId(ctx, ctx.caller.personId))?.role !== 'owner')
    throw new Refusal('forbidden', `Only an owner of the workspace may ${to}. Ask one.`);
}

/** Takes back what only an owner could have given: their invitations, and their agents' share in others' work. */
export async function stepDown(ctx: Context, person: Person): Promise<void> {
  const { db, caller } = ctx;
  const others = await db.rows(
    sql`select from ${roster(ctx)} and p.role = 'owner' and p.id <> ${person.id} limit 1`,
  );
  if (others.length === 0) {
    throw new Refusal(
      'precondition_failed',
      `${person.name} is the workspace's last owner. Make someone else an owner first.`,
    );
  }
  db.send(
    sql`delete from invitations where workspace_id = ${caller.workspaceId} and invited_by = ${person.id}`,
  );
  db.send(sql`update actors set shared = false where person_id = ${person.id} and shared`);
}

interface Account {
  id: number;
  password_hash: string | null;
  workspace_id: number;
  workspace: string;
}

/** The people with an email, one in each workspace at most. */
export const accountsWith = (db: Session, email: string) =>
  db.rows(sql<Account>`
    select p.id, p.password_hash, p.workspace_id, w.name as workspace
    from people p join workspaces w on w.id = p.workspace_id
    where p.email = ${email} and p.removed_at is null order by p.workspace_id`);
