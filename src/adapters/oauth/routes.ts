import Router from '@koa/router';
import type Koa from 'koa';
import type { App } from '../../app.ts';
import { ERROR_CODES } from '../../core/errors.ts';
import { countRequest } from '../../features/people/index.ts';
import { addressOf } from '../http/proxy.ts';
import { consent } from './consent.ts';
import { providers } from './providers.ts';
import { METADATA_PATH, resourceMetadata } from './resource.ts';

/** How many requests an address may make in a quarter of an hour. */
const LIMITS = { registration: 30, authorization: 100, token: 300 };

/** Clients read an error here by OAuth's rules, and would take ours for a broken reply. */
function inOAuthWords({ pipeline }: App): Koa.Middleware {
  return (ctx, next) =>
    next().catch((error) => {
      const { code, message, details } = pipeline.refusalFor(error);
      const limited = code === 'rate_limited';
      ctx.status = ERROR_CODES[code].status;
      ctx.body = { error: limited ? 'too_many_requests' : 'server_error', error_description: message };
      if (limited) ctx.set('retry-after', String(details?.retry_after_seconds));
    });
}

export function oauth(app: App, ownHost: Koa.Middleware) {
  const providerFor = providers(app);

  const protocol = (limit?: keyof typeof LIMITS): Koa.Middleware[] => [
    inOAuthWords(app),
    async (ctx) => {
      if (limit) await countRequest(app.database, limit, addressOf(ctx, app), LIMITS[limit]);
      const provider = await providerFor(ctx);
      ctx.set({ 'x-content-type-options': 'nosniff', 'x-frame-options': 'DENY' });
      ctx.respond = false;
      await provider.callback()(ctx.req, ctx.res);
    },
  ];

  return new Router({ sensitive: true, strict: true })
    .get([METADATA_PATH, `${METADATA_PATH}/mcp`], ownHost, resourceMetadata(app))
    .get(['/.well-known/oauth-authorization-server', '/oauth/jwks'], ownHost, ...protocol())
    .post('/oauth/register', ownHost, ...protocol('registration'))
    .get('/oauth/authorize', ownHost, ...protocol('authorization'))
    .post('/consent/:request/:step', ownHost, consent(app, providerFor))
    .get('/oauth/authorize/:request', ownHost, ...protocol())
    .post(['/oauth/token', '/oauth/revoke'], ownHost, ...protocol('token'))
    .routes();
}
