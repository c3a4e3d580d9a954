import type { RequestListener } from 'node:http';
import Router from '@koa/router';
import Koa from 'koa';
import { sql } from 'kysely';
import type { App } from '../../app.ts';
import { ERROR_CODES, Refusal } from '../../core/errors.ts';
import { mcp } from '../mcp/endpoint.ts';
import { rest } from '../rest/endpoint.ts';
import { openApi } from '../rest/openapi.ts';
import { EVENTS_PATH } from '../slack/manifest.ts';
import { allowedHosts } from './allowed-hosts.ts';
import { signIn, signInPage } from './sign-in.ts';

function refusals({ pipeline }: App): Koa.Middleware {
  return async (ctx, next) => {
    try {
      await next();
    } catch (error) {
      const refusal = pipeline.refusalFor(error);
      ctx.status = ERROR_CODES[refusal.code].status;
      ctx.body = refusal.toJSON();
      if (refusal.code === 'unauthenticated') ctx.set('www-authenticate', 'Bearer realm="nightdesk"');
    }
  };
}

function postOnly(ctx: Koa.Context): void {
  ctx.status = 405;
  ctx.set('allow', 'POST');
  ctx.body = new Refusal(
    'validation',
    `${ctx.method} is not served here. Send a POST with a JSON body.`,
  ).toJSON();
}

function slackIsOff(): never {
  throw new Refusal(
    'not_found',
    'To take requests from Slack, set SLACK_BOT_TOKEN and SLACK_SIGNING_SECRET.',
  );
}

export function routes(app: App, slack: Koa.Middleware = slackIsOff): RequestListener {
  const ownHost = allowedHosts(app.settings);
  const router = new Router()
    .post('/mcp', ownHost, mcp(app))
    .post('/api/v1/:operation', ownHost, rest(app))
    // Its signature proves a request from Slack, whatever host name it came by.
    .post(EVENTS_PATH, slack)
    .get('/api/v1/openapi.json', (ctx) => {
      ctx.body = openApi(app.pipeline.operations, app.url);
    })
    .get('/healthz', (ctx) => {
      ctx.body = { ok: true };
    })
    .get('/readyz', async (ctx) => {
      await app.database.session((db) => db.rows(sql`select 1`));
      ctx.body = { ok: true };
    })
    .get('/sign-in/:token', ownHost, signInPage)
    .post('/sign-in/:token', ownHost, signIn(app));

  const koa = new Koa();
  koa.on('error', (err) => app.log.debug({ err }, 'A connection failed'));
  koa.use(refusals(app));
  koa.use(router.routes());
  koa.use((ctx) => {
    if (ctx.path === '/mcp' || ctx.path.startsWith('/api/v1/')) return postOnly(ctx);
    throw new Refusal(
      'not_found',
      'There is nothing here. Agents connect at /mcp, and /api/v1/openapi.json describes the REST API.',
    );
  });
  return koa.callback();
}
