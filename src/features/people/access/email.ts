import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { line } from '../../../core/fields.ts';
import { foldCase, quote } from '../../../core/text.ts';
import { lockRoster } from './roster.ts';

export const emailAddress = () =>
  line(254)
    .regex(/^[^@\s<>]+@[^@\s<>]+$/, 'must be an email address')
    .overwrite(foldCase);

/** Needs the roster's lock. */
export async function refuseTakenEmail({ db, caller }: Context, email: string): Promise<void> {
  const taken = await db.rows(sql`
    select from people where email = ${email} and workspace_id = ${caller.workspaceId} and removed_at is null`);
  if (taken.length > 0)
    throw new Refusal('conflict', `Someone in this workspace has the email ${quote(email)} already.`);
}

/**
 * Nobody checks that the new email is the caller's. An owner can invite any address anyway, but a member
 * could take a colleague's Slack account with it, so theirs is no longer looked up there. A link stays as it is.
 */
export async function changeEmail(ctx: Context, email: string): Promise<void> {
  const { db, caller } = ctx;
  lockRoster(db, caller.workspaceId);
  const old = await db.row(sql<{ email: string; invited: boolean }>`
    select email, exists (
      select from invitations where workspace_id = ${caller.workspaceId} and email = ${email} and expires_at > now()) as invited
    from people where id = ${caller.personId}`);
  if (old.email === email) return;
  await refuseTakenEmail(ctx, email);
  if (old.invited)
    throw new Refusal('conflict', `${quote(email)} has been invited. An owner can revoke that invitation.`);
  db.send(
    sql`update people set email = ${email}, email_vouched = (role = 'owner') where id = ${caller.personId}`,
  );
  ctx.record({ type: 'person.email_changed', data: { email }, before: { email: old.email } });
}
