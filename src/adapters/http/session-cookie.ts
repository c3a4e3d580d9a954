import type Koa from 'koa';
import type { App } from '../../app.ts';
import { SESSION_DAYS } from '../../features/people/index.ts';

export function sessionCookie({ url, settings }: App) {
  const home = new URL(url);
  const secure = home.protocol === 'https:';

  /** Cookies ignore ports, so the name has the one that the browser sees. `__Host-` keeps sibling domains from setting it. */
  function nameFor(ctx: Koa.Context): string {
    const port = settings.NIGHTDESK_URL ? home.port : /:(\d+)$/.exec(ctx.get('host'))?.[1];
    return `${secure ? '__Host-' : ''}nightdesk_session${port ? `_${port}` : ''}`;
  }

  return {
    read: (ctx: Koa.Context) => ctx.cookies.get(nameFor(ctx)) || undefined,
    /** `null` takes the cookie away. */
    write(ctx: Koa.Context, token: string | null): void {
      // TLS ends at a proxy, so the connection itself does not show it.
      ctx.cookies.secure = secure;
      const maxAge = SESSION_DAYS * 24 * 60 * 60 * 1000;
      ctx.cookies.set(nameFor(ctx), token, { httpOnly: true, sameSite: 'lax', secure, maxAge });
    },
  };
}
