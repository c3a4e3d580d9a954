// What happens before there is a caller. Only the machine's operator reaches this, through the database.
import type { Role } from '../../../db/shapes.ts';
import { Context } from '../../core/context.ts';
import type { Session } from '../../platform/postgres/session.ts';
import { authenticate } from './authenticate.ts';

export async function addPerson(
  db: Session,
  person: { workspace_id: number; name: string; email: string; role: Role },
) {
  const { workspace_id, name, role } = person;
  const email = person.email.toLowerCase();
  const { id } = await db
    .insertInto('actors')
    .values({ workspace_id, kind: 'person', name })
    .returning('id')
    .executeTakeFirstOrThrow();
  db.send(db.insertInto('people').values({ id, workspace_id, email, role }));
  return { id, name, email, role };
}

export async function createWorkspace(
  db: Session,
  fields: { name: string; timezone: string; email: string; owner: string },
) {
  const workspace = await db
    .insertInto('workspaces')
    .values({ name: fields.name, timezone: fields.timezone })
    .returning(['id', 'name', 'timezone'])
    .executeTakeFirstOrThrow();
  const workspace_id = workspace.id;
  db.send(db.insertInto('actors').values({ workspace_id, kind: 'system', name: 'Nightdesk' }));
  const person = await addPerson(db, {
    workspace_id,
    name: fields.owner,
    email: fields.email,
    role: 'owner',
  });
  return { workspace, person };
}

/** The owner of the first workspace: the person whom this machine's terminal acts for. */
export async function firstOwner(db: Session): Promise<number | undefined> {
  const owners = db.selectFrom('people').select('id').where('role', '=', 'owner');
  return (await owners.orderBy('id').limit(1).executeTakeFirst())?.id;
}

/** Does `work` in a person's name, inside the transaction that is open on `db`. */
export async function actFor<Result>(
  db: Session,
  { personId, url }: { personId: number; url: string },
  work: (ctx: Context) => Promise<Result>,
): Promise<Result> {
  const ctx = new Context(db, await authenticate(db, { kind: 'person', personId }, 'system'), url);
  const result = await work(ctx);
  ctx.flush();
  return result;
}
