// `GET /metrics`. It tells of all workspaces, so it takes the operator's token and no workspace's key.
import { timingSafeEqual } from 'node:crypto';
import type Koa from 'koa';
import type { App } from '../../app.ts';
import { Refusal } from '../../core/errors.ts';
import { hashOf } from '../../features/people/index.ts';

function metricsAreOff(): never {
  throw new Refusal('not_found', 'To serve metrics, set METRICS_TOKEN.');
}

const digest = (text: string) => Buffer.from(hashOf(text));

export function metrics(app: App): Koa.Middleware {
  const token = app.settings.METRICS_TOKEN;
  if (!token) return metricsAreOff;
  // A server without metrics never loads their library.
  const started = import('./registry.ts').then(({ startMetrics }) => startMetrics(app));
  return async (ctx) => {
    if (!timingSafeEqual(digest(ctx.get('authorization').replace(/^bearer\s+/i, '')), digest(token)))
      throw new Refusal('unauthenticated', 'Send METRICS_TOKEN as "Authorization: Bearer …".');
    const { type, scrape } = await started;
    ctx.body = await scrape();
    ctx.type = type;
  };
}
