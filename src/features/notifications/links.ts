// Which Slack user a person is.
import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import type { Session } from '../../platform/postgres/session.ts';

export interface SlackLink {
  slack_user_id: string;
  channel_id: string | null;
}

const lockOn = (personId: number) => sql`hashtext('nightdesk slack link'), ${personId}`;

/** Waits for a link that is being made, so that a new decision either sees it or is sent again by it. */
export async function linkOf(db: Session, personId: number): Promise<SlackLink | undefined> {
  const [, [link]] = await Promise.all([
    db.rows(sql`select pg_advisory_xact_lock_shared(${lockOn(personId)})`),
    db.rows(sql<SlackLink>`select slack_user_id, channel_id from slack_links where person_id = ${personId}`),
  ]);
  return link;
}

/** Links the caller in place of any earlier link, and sends their open decisions there. */
export async function link(ctx: Context, to: SlackLink): Promise<void> {
  const { db, caller } = ctx;
  db.send(sql`select pg_advisory_xact_lock(${lockOn(caller.personId)})`);
  const replaced = await db.rows(sql<{ person_id: number }>`
    delete from slack_links
    where workspace_id = ${caller.workspaceId} and (person_id = ${caller.personId} or slack_user_id = ${to.slack_user_id})
    returning person_id`);
  db.send(
    sql`insert into slack_links values (${caller.personId}, ${caller.workspaceId}, ${to.slack_user_id}, ${to.channel_id})`,
  );
  const open = await db.rows(sql<{ id: number }>`
    select id from decisions where workspace_id = ${caller.workspaceId} and status = 'open'
      and person_id = any(${[caller.personId, ...replaced.map(({ person_id }) => person_id)]})`);
  for (const { id } of open) ctx.enqueue('deliver-decision', id);
  ctx.record({ type: 'slack.linked', person_id: caller.personId });
}

/** Links a person to the Slack user who has their email, unless either is linked already or nobody vouched for the email. */
export async function linkByEmail(db: Session, personId: number, slackUserId: string) {
  await db.rows(sql`
    insert into slack_links (person_id, workspace_id, slack_user_id)
    select id, workspace_id, ${slackUserId} from people
    where id = ${personId} and email_vouched and removed_at is null on conflict do nothing`);
  return linkOf(db, personId);
}

/** Ends a person's link, and any code that could make another. */
export function unlink({ db }: Context, personId: number): void {
  db.send(sql`delete from slack_codes where person_id = ${personId}`);
  db.send(sql`select pg_advisory_xact_lock(${lockOn(personId)})`);
  db.send(sql`delete from slack_links where person_id = ${personId}`);
}

export async function saveChannel(db: Session, personId: number, to: SlackLink): Promise<void> {
  await db.rows(sql`
    update slack_links set channel_id = ${to.channel_id}
    where person_id = ${personId} and slack_user_id = ${to.slack_user_id}`);
}

/** The decision that a message's token names, and who the Slack user is in that decision's workspace. */
export async function findClicker(db: Session, token: string, slackUserId: string) {
  const [found] = await db.rows(sql<{ number: number; person_id: number | null }>`
    select d.number, l.person_id from deliveries v join decisions d on d.id = v.decision_id
    left join slack_links l on l.workspace_id = v.workspace_id and l.slack_user_id = ${slackUserId}
    where v.token = ${token}`);
  if (!found) throw new Refusal('not_found', 'That decision no longer exists. Nothing was changed.');
  if (found.person_id !== null) return { personId: found.person_id, decision: found.number };
  throw new Refusal(
    'forbidden',
    'Your Slack account is not linked to a person in that workspace, so you cannot decide this. Nothing was changed.',
  );
}
