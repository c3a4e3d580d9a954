// Takes clicks and DMs from Slack, over a socket or as signed requests.
import { setTimeout } from 'node:timers/promises';
import { type BlockButtonAction, App as Bolt, HTTPReceiver, SocketModeReceiver } from '@slack/bolt';
import type Koa from 'koa';
import type { App } from '../../app.ts';
import { SlackApi } from './api.ts';
import { boltLogger, clientOptions } from './bolt-options.ts';
import { DECIDE } from './decision-message.ts';
import type { SlackFailure } from './failure.ts';
import { EVENTS_PATH } from './manifest.ts';
import { onClick } from './on-click.ts';
import { onMessage } from './on-message.ts';
import { stayConnected } from './socket.ts';

/** How long clicks in hand get to finish when the server stops. */
const GRACE_MS = 2000;

/** Returns at once, whatever state Slack is in. `endpoint` is there if requests can be verified. */
export function receiveFromSlack(app: App): { endpoint?: Koa.Middleware; stop(): Promise<void> } {
  const { settings, log } = app;
  const stopping = new AbortController();
  const slack = new SlackApi(app, stopping.signal);
  const logger = boltLogger(log);
  const inHand = new Set<Promise<void>>();

  function listenTo(receiver: HTTPReceiver | SocketModeReceiver): void {
    const bolt = new Bolt({
      receiver,
      logger,
      clientOptions: clientOptions(app, stopping.signal),
      // Given a token, Bolt would ask Slack about it before taking any click.
      authorize: async () => ({ botToken: settings.SLACK_BOT_TOKEN }),
      ignoreSelf: false,
      convoStore: false,
    });
    bolt.use(async ({ next }) => {
      const handling = next().finally(() => inHand.delete(handling));
      inHand.add(handling);
      await handling;
    });
    bolt.action<BlockButtonAction>(new RegExp(`^${DECIDE}`), onClick(app, slack));
    bolt.event('message', onMessage(app, slack));
    bolt.error(async ({ message }) => log.warn({ reason: message }, 'Could not reply in Slack'));
  }

  function overSocket(appToken: string): void {
    const installerOptions = { clientOptions: clientOptions(app, stopping.signal) };
    const receiver = new SocketModeReceiver({ appToken, logger, installerOptions });
    listenTo(receiver);
    stayConnected(receiver, log, stopping.signal);
  }

  function overHttp(signingSecret: string): Koa.Middleware {
    const receiver = new HTTPReceiver({ signingSecret, logger, endpoints: EVENTS_PATH });
    listenTo(receiver);
    return (ctx) => {
      ctx.respond = false;
      // The router also takes other spellings of the path, which Bolt would throw at.
      ctx.req.url = EVENTS_PATH;
      receiver.requestListener(ctx.req, ctx.res);
    };
  }

  if (settings.SLACK_APP_TOKEN) overSocket(settings.SLACK_APP_TOKEN);
  slack.checkToken().catch(({ permanent, message: reason }: SlackFailure) => {
    if (permanent) log.error({ reason }, 'Slack refused SLACK_BOT_TOKEN. Mend it and restart');
  });
  return {
    endpoint: settings.SLACK_SIGNING_SECRET ? overHttp(settings.SLACK_SIGNING_SECRET) : undefined,
    async stop() {
      await Promise.race([Promise.allSettled(inHand), setTimeout(GRACE_MS, undefined, { ref: false })]);
      stopping.abort();
    },
  };
}
