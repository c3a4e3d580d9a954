// What the holder of an invitation's link can do.
import { sql } from 'kysely';
import { z } from 'zod';
import type { Role } from '../../../db/shapes.ts';
import { Refusal } from '../../core/errors.ts';
import { line } from '../../core/fields.ts';
import { parseArguments } from '../../core/parse.ts';
import type { Session } from '../../platform/postgres/session.ts';
import { nameOf } from './access/actors.ts';
import { lockRoster } from './access/roster.ts';
import { hashOf } from './access/secrets.ts';
import { actFor, addPerson } from './access/workspaces.ts';
import { byAddress, limited } from './attempts.ts';
import { password } from './password.ts';
import { type SignedIn, startSession, type Visitor } from './sessions.ts';

const LOOKING = z.object({ token: line() });
const JOINING = LOOKING.extend({ name: line(100), password: password() });

interface Invitation {
  id: string;
  workspace_id: number;
  workspace: string;
  email: string;
  role: Role;
  invited_by: string;
}

async function openInvitation(db: Session, token: string): Promise<Invitation> {
  const [invitation] = await db.rows(sql<Invitation>`
    select i.id, i.workspace_id, w.name as workspace, i.email, i.role, ${nameOf('i.invited_by')} as invited_by
    from invitations i join workspaces w on w.id = i.workspace_id
    where i.hash = ${hashOf(token)} and i.expires_at > clock_timestamp()`);
  if (invitation) return invitation;
  throw new Refusal(
    'unauthenticated',
    'This invitation was used, was revoked or has expired. Ask an owner of the workspace for a new one.',
  );
}

const lookUp = ({ database, address }: Visitor, token: string) =>
  limited(database, [byAddress(address)], () => database.session((db) => openInvitation(db, token)));

export async function showInvitation(visitor: Visitor, raw: unknown) {
  const { workspace, email, invited_by } = await lookUp(visitor, parseArguments(LOOKING, raw).token);
  return { workspace, email, invited_by };
}

export async function join(visitor: Visitor, raw: unknown): Promise<SignedIn> {
  const { token, name, password } = parseArguments(JOINING, raw);
  const { workspace_id } = await lookUp(visitor, token);
  const password_hash = await password.hash();
  return visitor.database.transaction(async (db) => {
    lockRoster(db, workspace_id);
    // Again, since it may have been used or revoked during the hashing.
    const { id, email, role } = await openInvitation(db, token);
    db.send(sql`delete from invitations where id = ${id}`);
    const person = await addPerson(db, { workspace_id, name, email, role, password_hash });
    return actFor(db, { personId: person.id, url: visitor.url, via: 'web' }, async (ctx) => {
      ctx.record({ type: 'workspace.joined', data: { role } });
      return startSession(db, person.id);
    });
  });
}
