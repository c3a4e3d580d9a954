// Nightdesk has no TLS of its own, so behind an https address there is a proxy. These look past it.
import type Koa from 'koa';
import type { App } from '../../app.ts';

/** Where a request comes from. A proxy names its client last. */
export function addressOf(ctx: Koa.Context, { url }: App): string {
  const forwarded = url.startsWith('https:') && ctx.get('x-forwarded-for').split(',').at(-1)?.trim();
  return forwarded || ctx.ip;
}

/** The server's origin as the client knows it: the public one, or a loopback name. The host has been checked. */
export function originSeen(ctx: Koa.Context, { url, settings }: App): string {
  const home = new URL(url);
  const direct = `http://${ctx.get('host')}`;
  // A proxy may put its upstream's name in Host.
  if (!URL.canParse(direct) || (settings.NIGHTDESK_URL && ctx.get('x-forwarded-for'))) return home.origin;
  const { hostname, origin } = new URL(direct);
  return home.protocol === 'https:' && hostname === home.hostname ? home.origin : origin;
}
