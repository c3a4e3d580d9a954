import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { compact } from '../../../core/compact.ts';
import { line, list, readAs } from '../../../core/fields.ts';
import { lock } from '../../../core/locks.ts';
import { operation } from '../../../core/operation.ts';
import { atLimit, titleTaken } from '../../../core/refusals.ts';
import { foldCase } from '../../../core/text.ts';
import { endOfFeed } from '../../controls/index.ts';
import { EVENTS, ownWebhooks, recordWebhook, shownUrl } from './webhook.ts';

const MOST_WEBHOOKS = 20;

const address = readAs('an address such as https://example.com/hook', (text) => {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return url && /^https?:$/.test(url.protocol) ? url.href : undefined;
});

export const createWebhook = operation({
  name: 'create_webhook',
  description:
    'Have events that you may see posted to an address from now on, signed by the Standard Webhooks scheme.',
  returns: '{id, secret, name?, url, events}. The secret is shown only now',
  callers: 'people',
  effect: 'adds',
  workspaceWide: true,
  secrets: ['secret'],
  input: {
    url: address,
    events: list(z.enum(EVENTS)).optional().describe('All, unless given'),
    name: line(100).optional().describe("What add_task's return_to calls it"),
  },
  async run(ctx, { url, name = null, ...input }) {
    const { db, caller } = ctx;
    lock(ctx, 'webhooks', caller.personId);
    const name_key = name && foldCase(name);
    const others = await ownWebhooks(ctx).select('name_key').execute();
    if (others.length >= MOST_WEBHOOKS) throw atLimit(`You have ${MOST_WEBHOOKS} webhooks`, 'Delete one');
    if (name && others.some((other) => other.name_key === name_key)) throw titleTaken('webhook', name);

    const secret = `whsec_${randomBytes(32).toString('base64')}`;
    const events = [...new Set(input.events ?? EVENTS)];
    const position = await endOfFeed(db, caller.workspaceId);
    const { id } = await db
      .insertInto('webhooks')
      .values({
        workspace_id: caller.workspaceId,
        person_id: caller.personId,
        name,
        name_key,
        url,
        secret,
        events,
        position,
      })
      .returning('id')
      .executeTakeFirstOrThrow();
    recordWebhook(ctx, 'created', { name, url });
    return { ...compact({ id, secret, name, url: shownUrl(url) }), events };
  },
});
