// What happens before there is a caller. Only the machine's operator, or the holder of a one-time secret, reaches this.
import type { Role, Via } from '../../../../db/shapes.ts';
import { Context } from '../../../core/context.ts';
import { foldCase } from '../../../core/text.ts';
import type { Session } from '../../../platform/postgres/session.ts';
import { authenticate } from './authenticate.ts';

export async function addPerson(
  db: Session,
  person: { workspace_id: number; name: string; email: string; role: Role; password_hash?: string },
) {
  const { workspace_id, name, role, password_hash } = person;
  const email = foldCase(person.email);
  const { id } = await db
    .insertInto('actors')
    .values({ workspace_id, kind: 'person', name })
    .returning('id')
    .executeTakeFirstOrThrow();
  db.send(db.insertInto('people').values({ id, workspace_id, email, role, password_hash }));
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
  const owners = db
    .selectFrom('people')
    .select('id')
    .where('role', '=', 'owner')
    .where('removed_at', 'is', null);
  return (await owners.orderBy('workspace_id').orderBy('id').limit(1).executeTakeFirst())?.id;
}

/** Does `work` in a person's name, inside the transaction that is open on `db`. */
export async function actFor<Result>(
  db: Session,
  { personId, url, via = 'system' }: { personId: number; url: string; via?: Via },
  work: (ctx: Context) => Promise<Result>,
): Promise<Result> {
  const ctx = new Context(db, await authenticate(db, { kind: 'person', personId }, via), url);
  const result = await work(ctx);
  ctx.flush();
  return result;
}
