// Serves the built Control Room: its files, and its one page at every address that is not the server's own.
import { send } from '@koa/send';
import type Koa from 'koa';

const SERVERS_OWN = /^\/(api|mcp|auth|oauth|slack|\.well-known)(\/|$)/i;
/** These files have their hashes in their names. */
const ASSETS = /^\/assets(\/|$)/;

const HEADERS = {
  'content-security-policy': [
    "default-src 'none'",
    ...['script', 'style', 'font', 'manifest', 'worker', 'connect'].map((kind) => `${kind}-src 'self'`),
    "img-src 'self' data:",
    "frame-ancestors 'none'",
    "base-uri 'none'",
    "form-action 'self'",
  ].join('; '),
  // Sign-in and invitation links have their secrets in the address.
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
  vary: 'Accept, Accept-Encoding',
};

export function webApp(root: string, ownHost: Koa.Middleware): Koa.Middleware {
  /** Says whether there is such a file. A path that is malformed, or leads out of the folder, names none. */
  async function sendFile(ctx: Koa.Context, path: string): Promise<boolean> {
    const sent = await send(ctx, path, { root }).catch((error) =>
      error.status < 500 ? undefined : Promise.reject(error),
    );
    if (!sent) return false;
    ctx.set(HEADERS);
    ctx.set('cache-control', ASSETS.test(path) ? 'public, max-age=31536000, immutable' : 'no-cache');
    return true;
  }

  return (ctx, next) => {
    if (!['GET', 'HEAD'].includes(ctx.method) || SERVERS_OWN.test(ctx.path)) return next();
    return ownHost(ctx, async () => {
      if (await sendFile(ctx, ctx.path)) return;
      const isPage = !ASSETS.test(ctx.path) && ctx.accepts('html');
      if (!(isPage && (await sendFile(ctx, '/index.html')))) await next();
    });
  };
}
