import type { RequestListener } from 'node:http';
import Router from '@koa/router';
import Koa from 'koa';
import type { App } from '../../app.ts';
import { ERROR_CODES, Refusal } from '../../core/errors.ts';
import { mcp, mcpCatalog } from '../mcp/endpoint.ts';
import { metrics } from '../metrics/endpoint.ts';
import { challenge } from '../oauth/resource.ts';
import { oauth } from '../oauth/routes.ts';
import { rest } from '../rest/endpoint.ts';
import { events } from '../rest/events.ts';
import { openApi } from '../rest/openapi.ts';
import { EVENTS_PATH } from '../slack/manifest.ts';
import { allowedHosts } from './allowed-hosts.ts';
import { auth } from './auth.ts';
import { boundBody } from './body.ts';
import { webApp } from './web-app.ts';

function refusals(app: App): Koa.Middleware {
  return async (ctx, next) => {
    try {
      await next();
    } catch (error) {
      const refusal = app.pipeline.refusalFor(error);
      ctx.status = ERROR_CODES[refusal.code].status;
      ctx.body = refusal.toJSON();
      if (refusal.code === 'unauthenticated')
        ctx.set(
          'www-authenticate',
          /^\/mcp/i.test(ctx.path) ? challenge(ctx, app) : 'Bearer realm="nightdesk"',
        );
      if (refusal.code === 'rate_limited')
        ctx.set('retry-after', String(refusal.details?.retry_after_seconds));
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

interface Options {
  slack?: Koa.Middleware;
  /** The folder that the Control Room was built into. */
  webRoot: string;
  /** Aborts when the server begins to stop. */
  stopping: AbortSignal;
}

/** What any process with a port answers to those who watch it, by whatever host name, after its `own` routes. */
export function watched(app: App, own?: Router): Koa {
  const router = new Router()
    .get('/healthz', (ctx) => {
      ctx.body = { ok: true };
    })
    .get('/readyz', async (ctx) => {
      await Promise.all(app.readiness.map((check) => check()));
      ctx.body = { ok: true };
    })
    .get('/metrics', metrics(app));
  const koa = new Koa();
  koa.on('error', (err) => app.log.debug({ err }, 'A connection failed'));
  koa.use(refusals(app));
  if (own) koa.use(own.routes());
  koa.use(router.routes());
  return koa;
}

export function routes(app: App, { slack = slackIsOff, webRoot, stopping }: Options): RequestListener {
  const ownHost = allowedHosts(app.settings);
  const router = new Router()
    .post('/mcp', ownHost, mcp(app))
    .post('/mcp/catalog', ownHost, mcpCatalog(app))
    .post('/api/v1/:operation', ownHost, rest(app))
    .get('/api/v1/events', ownHost, events(app, stopping))
    .post('/auth/:step', ownHost, auth(app))
    // Its signature proves a request from Slack, whatever host name it came by.
    .post(EVENTS_PATH, boundBody, slack)
    .get('/api/v1/openapi.json', (ctx) => {
      ctx.body = openApi(app.pipeline.operations, app.url);
    });

  const koa = watched(app, router);
  koa.use(oauth(app, ownHost));
  koa.use(webApp(webRoot, ownHost));
  koa.use((ctx) => {
    if (/^\/(mcp(\/catalog)?$|api\/v1\/|auth\/)/.test(ctx.path)) return postOnly(ctx);
    throw new Refusal(
      'not_found',
      'There is nothing here. Agents connect at /mcp, and /api/v1/openapi.json describes the REST API.',
    );
  });
  return koa.callback();
}
