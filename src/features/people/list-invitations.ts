import { sql } from 'kysely';
import { operation } from '../../core/operation.ts';
import { countOf, page, pageArguments } from '../../core/paging.ts';
import { INVITATION, type InvitationRow, invitationView } from './invitation.ts';

export const listInvitations = operation({
  name: 'list_invitations',
  description: 'List the invitations that can still be used, oldest first.',
  returns: 'a list of `{id, email, role, expires_at}`',
  callers: 'people',
  effect: 'reads',
  workspaceWide: true,
  input: pageArguments,
  run(ctx, input) {
    const open = sql`invitations where workspace_id = ${ctx.caller.workspaceId} and expires_at > now()`;
    return page(ctx, {
      of: ['invitations', input],
      count: countOf(open),
      rows: ([after = 0], limit) =>
        ctx.db.rows(
          sql<InvitationRow>`select ${INVITATION} from ${open} and number > ${after} order by number limit ${limit}`,
        ),
      position: ({ number }) => [number],
      item: invitationView,
    });
  },
});
