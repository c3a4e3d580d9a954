// Which Slack user a person is.
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { lock, share } from '../../../core/locks.ts';
import type { Session } from '../../../platform/postgres/session.ts';
import { revisit, unfinished } from './deliveries.ts';

export interface SlackLink {
  slack_user_id: string;
  channel_id: string | null;
}

/** Nobody checks a member's new email, and whoever has ended their link is not found again. */
const FINDABLE = sql`email_vouched and not slack_declined and removed_at is null`;

/** Waits for a link that is being made, so that a new decision either sees it or is sent again by it. */
export async function linkOf(db: Session, personId: number): Promise<SlackLink | undefined> {
  share({ db }, 'slack link', personId);
  const [link] = await db.rows(
    sql<SlackLink>`select slack_user_id, channel_id from slack_links where person_id = ${personId}`,
  );
  return link;
}

/** Has a person's messages follow their link. A decision whose job is under way has no delivery to be found by. */
async function follow(ctx: Context, personId: number): Promise<void> {
  const open = await ctx.db.rows(sql<{ id: number }>`
    select id from decisions where workspace_id = ${ctx.caller.workspaceId} and status = 'open' and person_id = ${personId}`);
  for (const { id } of open) ctx.enqueue('deliver-decision', id);
  await revisit(ctx, unfinished(personId));
}

/** Links the caller in place of any earlier link, and sends their open decisions there. */
export async function link(ctx: Context, to: SlackLink): Promise<void> {
  const { db, caller } = ctx;
  db.send(sql`update people set slack_declined = false where id = ${caller.personId}`);
  lock(ctx, 'slack link', caller.personId);
  const replaced = await db.rows(sql<{ person_id: number }>`
    delete from slack_links
    where workspace_id = ${caller.workspaceId} and (person_id = ${caller.personId} or slack_user_id = ${to.slack_user_id})
    returning person_id`);
  db.send(
    sql`insert into slack_links values (${caller.personId}, ${caller.workspaceId}, ${to.slack_user_id}, ${to.channel_id})`,
  );
  for (const id of new Set([caller.personId, ...replaced.map(({ person_id }) => person_id)]))
    await follow(ctx, id);
  ctx.record({ type: 'slack.linked', person_id: caller.personId });
}

/** Ends a person's link, and any code that could make another. Their messages lose their buttons. */
export async function unlink(ctx: Context, personId: number): Promise<void> {
  const { db } = ctx;
  db.send(sql`delete from slack_codes where person_id = ${personId}`);
  db.send(sql`update people set slack_declined = true where id = ${personId}`);
  lock(ctx, 'slack link', personId);
  db.send(sql`delete from slack_links where person_id = ${personId}`);
  await follow(ctx, personId);
}

/** The email to look for in Slack, unless the person is not to be found that way. */
export async function emailToFind(db: Session, personId: number): Promise<string | undefined> {
  const [found] = await db.rows(
    sql<{ email: string }>`select email from people where id = ${personId} and ${FINDABLE}`,
  );
  return found?.email;
}

/** Links a Slack user to each person who has their email, unless either is linked already in that workspace. */
export async function linkByEmail(db: Session, email: string, slackUserId: string, personId?: number) {
  await db.rows(sql`
    insert into slack_links (person_id, workspace_id, slack_user_id)
    select id, workspace_id, ${slackUserId} from people
    where email = ${email} and ${FINDABLE} and ${personId === undefined ? sql`true` : sql`id = ${personId}`}
    on conflict do nothing`);
}

export async function saveChannel(db: Session, personId: number, to: SlackLink): Promise<void> {
  await db.rows(sql`
    update slack_links set channel_id = ${to.channel_id}
    where person_id = ${personId} and slack_user_id = ${to.slack_user_id}`);
}

/** Who a Slack user is in each workspace, with the newest link first. */
export const linksOf = (db: Session, slackUserId: string) =>
  db.rows(sql<{ personId: number; workspaceId: number; workspace: string }>`
    select l.person_id as "personId", w.id as "workspaceId", w.name as workspace
    from slack_links l join workspaces w on w.id = l.workspace_id
    where l.slack_user_id = ${slackUserId} order by l.linked_at desc, w.id`);

/** Has the caller's App Home drawn now, and again whenever their decisions change. */
export function keepHome(ctx: Context): void {
  ctx.db.send(
    sql`update slack_links set uses_home = true where person_id = ${ctx.caller.personId} and not uses_home`,
  );
  ctx.enqueue('publish-home', ctx.caller.personId);
}
