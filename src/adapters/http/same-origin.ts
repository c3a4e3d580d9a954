// A cookie goes with any page's request, even one from another port of this host. These tell our own pages' from the rest.
import type Koa from 'koa';
import { Refusal } from '../../core/errors.ts';

/** The request's Origin. Under `no-referrer` a browser may give our own pages' as "null", and vouch for them otherwise. */
export function originOf({ req: { headers } }: Koa.Context): string | undefined {
  return headers.origin === 'null' && headers['sec-fetch-site'] === 'same-origin'
    ? undefined
    : headers.origin;
}

/** Refuses a request that a page of another origin has caused. `home` is the public address. */
export function requireSameOrigin(ctx: Koa.Context, home: URL): void {
  const host = ctx.get('host').toLowerCase();
  const own = host === home.host ? [home.origin] : [home.origin, `http://${host}`];
  const origin = originOf(ctx);
  const site = ctx.get('sec-fetch-site');
  if ((site && site !== 'same-origin') || (origin !== undefined && !own.includes(origin))) {
    throw new Refusal('forbidden', `This request came from another site. Open Nightdesk at ${home.origin}.`);
  }
  // For browsers that send neither header: no page can send this type elsewhere without leave, which we never give.
  if (ctx.method === 'POST' && ctx.request.type.trim().toLowerCase() !== 'application/json') {
    throw new Refusal('forbidden', 'Without a key, a request needs "Content-Type: application/json".');
  }
}
