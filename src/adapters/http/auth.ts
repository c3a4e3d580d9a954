// `POST /auth/<step>`: how a browser gets a session, and gives it up.
import type Koa from 'koa';
import type { App } from '../../app.ts';
import { Refusal } from '../../core/errors.ts';
import { activityTopic } from '../../core/events.ts';
import { quote } from '../../core/text.ts';
import {
  endSession,
  join,
  type SignedIn,
  showInvitation,
  signInWithLink,
  signInWithPassword,
} from '../../features/people/index.ts';
import { readJson } from './body.ts';
import { addressOf } from './proxy.ts';
import { requireSameOrigin } from './same-origin.ts';
import { sessionCookie } from './session-cookie.ts';

export function auth(app: App): Koa.Middleware {
  const { database, signals, url } = app;
  const home = new URL(url);
  const cookie = sessionCookie(app);

  /** A browser has one session, so the one that it had ends. */
  async function replaceSession(ctx: Koa.Context, next?: SignedIn) {
    const old = cookie.read(ctx);
    const workspaceId = old && (await database.session((db) => endSession(db, old)));
    // Its event streams look again, and find that it is gone.
    if (workspaceId) signals.send(activityTopic(workspaceId));
    cookie.write(ctx, next?.token ?? null);
    return { signed_in: next !== undefined };
  }

  async function take(ctx: Koa.Context, step: string, input: unknown): Promise<object> {
    const visitor = { database, url, address: addressOf(ctx, app) };
    switch (step) {
      case 'link':
        return replaceSession(ctx, await signInWithLink(visitor, input));
      case 'sign-in':
        return replaceSession(ctx, await signInWithPassword(visitor, input));
      case 'sign-out':
        return replaceSession(ctx);
      case 'invitation':
        return showInvitation(visitor, input);
      case 'join':
        return replaceSession(ctx, await join(visitor, input));
      default:
        throw new Refusal(
          'not_found',
          `/auth has link, sign-in, sign-out, invitation and join, not ${quote(step)}.`,
        );
    }
  }

  return async (ctx) => {
    requireSameOrigin(ctx, home);
    ctx.set('cache-control', 'no-store');
    ctx.body = await take(ctx, ctx.params.step, await readJson(ctx));
  };
}
