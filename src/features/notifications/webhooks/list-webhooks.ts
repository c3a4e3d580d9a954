import { sql } from 'kysely';
import { compact } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { operation } from '../../../core/operation.ts';
import { countOf, page, pageArguments } from '../../../core/paging.ts';
import { EVENTS, ownWebhooks, shownUrl } from './webhook.ts';

/** Messages that have failed and are still being tried, or were given up within the last day. */
const FAILING = sql`webhook_deliveries m where m.webhook_id = webhooks.id and m.last_error is not null
  and m.attempted_at > now() - interval '1 day'`;

const withFailures = (ctx: Context) =>
  ownWebhooks(ctx)
    .select(['id', 'number', 'name', 'url', 'events', 'created_at'])
    .select(countOf(FAILING).as('failing'))
    .select(
      sql<string | null>`(select last_error from ${FAILING} order by attempted_at desc limit 1)`.as(
        'last_error',
      ),
    )
    .orderBy('number');

/** For the health report. An agent gets only the origin, since a path can be a secret too. */
export async function failingWebhooks(ctx: Context) {
  const { projectId, kind } = ctx.caller;
  const webhooks = projectId ? [] : await withFailures(ctx).execute();
  return webhooks
    .filter(({ failing }) => failing > 0)
    .map(({ name, url, failing, last_error }) =>
      compact({
        name,
        url: kind === 'person' ? shownUrl(url) : new URL(url).origin,
        count: failing,
        last_error,
      }),
    );
}

export const listWebhooks = operation({
  name: 'list_webhooks',
  description: 'List your webhooks, oldest first, with how many messages of each are failing.',
  returns:
    'a list of webhooks, without their secrets, credentials or queries. `events` is left out if it is all',
  callers: 'people',
  effect: 'reads',
  workspaceWide: true,
  input: pageArguments,
  run: (ctx, input) =>
    page(ctx, {
      of: ['webhooks', input],
      count: countOf(sql`${ownWebhooks(ctx).select('id')} own`),
      rows: ([after = 0], limit) => withFailures(ctx).where('number', '>', after).limit(limit).execute(),
      position: ({ number }) => [number],
      item: ({ id, name, url, events, failing, last_error, created_at }) =>
        compact({
          id,
          name,
          url: shownUrl(url),
          events: events.length < EVENTS.length ? events : null,
          failing,
          last_error,
          created_at: created_at.toISOString(),
        }),
    }),
});
