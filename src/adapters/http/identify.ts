import type Koa from 'koa';
import type { App } from '../../app.ts';
import type { Caller } from '../../core/caller.ts';
import { keyCredential, sessionCredential } from '../../features/people/index.ts';
import { bearerSecret } from './request.ts';
import { requireSameOrigin } from './same-origin.ts';
import { sessionCookie } from './session-cookie.ts';

/** Who is calling the REST API: a key's holder, or with no Authorization header the cookie's. */
export function identify(app: App): (ctx: Koa.Context) => Promise<Caller> {
  const home = new URL(app.url);
  const cookie = sessionCookie(app);
  return (ctx) => {
    const token = ctx.req.headers.authorization === undefined && cookie.read(ctx);
    if (token) {
      requireSameOrigin(ctx, home);
      return app.pipeline.authenticate(sessionCredential(token), 'web');
    }
    const via = ctx.get('user-agent').startsWith('nightdesk-cli') ? 'cli' : 'api';
    return app.pipeline.authenticate(keyCredential(bearerSecret(ctx)), via);
  };
}
