import type { Selectable } from 'kysely';
import { sql } from 'kysely';
import type { Webhooks } from '../../../../db/types.ts';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import type { Happenings } from '../../../core/event-types.ts';
import { line } from '../../../core/fields.ts';
import { foldCase, quote } from '../../../core/text.ts';

export type Webhook = Selectable<Webhooks>;

/** Those of the feed, and two that are worked out from it: `task.ready` and `task.outcome`. */
export const EVENTS = [
  'task.ready',
  'task.outcome',
  'task.created',
  'task.updated',
  'task.commented',
  'task.claimed',
  'task.released',
  'task.lapsed',
  'task.declined',
  'task.completed',
  'task.cancelled',
  'task.reopened',
  'task.deleted',
  'task.undone',
  'decision.opened',
  'decision.decided',
  'decision.withdrawn',
  'decision.expired',
  'decision.reopened',
  'run.started',
  'run.ended',
] as const;

export const webhookArgument = () => line().describe("A webhook's name or id");

/** Without credentials or query, either of which may hold a token. */
export function shownUrl(url: string): string {
  const { origin, pathname } = new URL(url);
  return origin + pathname;
}

export const ownWebhooks = ({ db, caller }: Context) =>
  db.selectFrom('webhooks').where('person_id', '=', caller.personId);

/** The caller's webhook, or their person's, with that name or id. */
export async function findWebhook(ctx: Context, name: string): Promise<Webhook> {
  const key = foldCase(name);
  const webhook = await ownWebhooks(ctx)
    .selectAll()
    .where(sql<boolean>`(name_key = ${key} or id::text = ${key})`)
    .executeTakeFirst();
  if (webhook) return webhook;
  throw new Refusal(
    'not_found',
    `There is no webhook ${quote(name)}. A person can see theirs with list_webhooks.`,
  );
}

/** Agents read the log, and a path can be a secret too, so it names only the host. */
export function recordWebhook(
  ctx: Context,
  what: Happenings['webhook'],
  { name, url }: Pick<Webhook, 'name' | 'url'>,
): void {
  ctx.record({ type: `webhook.${what}`, data: { name: name ?? new URL(url).host } });
}

/** Their messages that still wait go with them. */
export function dropWebhooksOf({ db }: Context, personId: number): void {
  db.send(db.deleteFrom('webhooks').where('person_id', '=', personId));
}
