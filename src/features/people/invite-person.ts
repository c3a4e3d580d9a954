import { sql } from 'kysely';
import { operation } from '../../core/operation.ts';
import { emailAddress, refuseTakenEmail } from './access/email.ts';
import { withinCallersLife } from './access/keys.ts';
import { hashOf, newSecret } from './access/secrets.ts';
import { INVITATION, type InvitationRow, invitationView } from './invitation.ts';
import { lockAsOwner, roleArgument } from './person.ts';

const LIFE_MS = 7 * 24 * 60 * 60 * 1000;

export const invitePerson = operation({
  name: 'invite_person',
  description:
    'Get a link with which one person can join, within 7 days. It is shown only this once, and replaces an earlier one for that email. Owners only.',
  returns: '{invitation, url}',
  callers: 'people',
  effect: 'replaces',
  workspaceWide: true,
  input: { email: emailAddress(), role: roleArgument().default('member') },
  secrets: ['url'],
  async run(ctx, { email, role }) {
    const { db, caller } = ctx;
    await lockAsOwner(ctx, 'invite people');
    await refuseTakenEmail(ctx, email);
    db.send(sql`
      delete from invitations where workspace_id = ${caller.workspaceId} and (email = ${email} or expires_at <= now())`);
    const token = newSecret();
    const expiresAt = withinCallersLife(ctx, new Date(Date.now() + LIFE_MS));
    const invitation = await db.row(sql<InvitationRow>`
      insert into invitations (workspace_id, hash, email, role, invited_by, expires_at)
      values (${caller.workspaceId}, ${hashOf(token)}, ${email}, ${role}, ${caller.personId}, ${expiresAt})
      returning ${INVITATION}`);
    ctx.record({ type: 'invitation.created', data: { email, role } });
    return { invitation: invitationView(invitation), url: `${ctx.url}/join/${token}` };
  },
});
