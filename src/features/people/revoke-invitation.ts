import { sql } from 'kysely';
import { Refusal } from '../../core/errors.ts';
import { uuid } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { INVITATION, type InvitationRow, invitationView } from './invitation.ts';
import { lockAsOwner } from './person.ts';

export const revokeInvitation = operation({
  name: 'revoke_invitation',
  description: "Stop an invitation's link from working. Owners only.",
  returns: '{invitation}',
  callers: 'people',
  effect: 'replaces',
  workspaceWide: true,
  input: { id: uuid() },
  async run(ctx, { id }) {
    await lockAsOwner(ctx, 'revoke invitations');
    const [invitation] = await ctx.db.rows(sql<InvitationRow>`
      delete from invitations where id = ${id} and workspace_id = ${ctx.caller.workspaceId} returning ${INVITATION}`);
    if (!invitation) {
      throw new Refusal('not_found', `There is no invitation ${id}. If it was used, see list_people.`);
    }
    ctx.record({ type: 'invitation.revoked', data: { email: invitation.email } });
    return { invitation: invitationView(invitation) };
  },
});
