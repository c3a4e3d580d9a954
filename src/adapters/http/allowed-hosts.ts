import type Koa from 'koa';
import { Refusal } from '../../core/errors.ts';
import { localUrl, publicUrl, type Settings } from '../../platform/settings.ts';
import { originOf } from './same-origin.ts';

const hostnameOf = (url: string) => (URL.canParse(url) ? new URL(url).hostname : '');

/** Keeps web pages from reaching the server through a name of their own (DNS rebinding) or from another site. */
export function allowedHosts(settings: Settings): Koa.Middleware {
  const allowed = new Set([
    'localhost',
    '127.0.0.1',
    '[::1]',
    ...[publicUrl(settings), localUrl(settings)].map(hostnameOf),
  ]);
  return (ctx, next) => {
    const { host = '' } = ctx.req.headers;
    const origin = originOf(ctx);
    if (!allowed.has(host.toLowerCase().replace(/:\d+$/, ''))) {
      throw new Refusal(
        'forbidden',
        'This server does not answer to that host name. Set NIGHTDESK_URL to its public address.',
      );
    }
    if (origin !== undefined && !allowed.has(hostnameOf(origin))) {
      throw new Refusal(
        'forbidden',
        'Requests from that Origin are not allowed. Call the server from its own address.',
      );
    }
    return next();
  };
}
