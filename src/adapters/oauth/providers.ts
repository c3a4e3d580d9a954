import type Koa from 'koa';
import type Provider from 'oidc-provider';
import type { App } from '../../app.ts';
import { originSeen } from '../http/proxy.ts';

/** A request may name any port, so the number of addresses has no bound of its own. */
const MOST_KEPT = 8;

export type ProviderFor = (ctx: Koa.Context) => Promise<Provider>;

/** Finds the provider for the address that a request came by. The library is loaded when it is first needed. */
export function providers(app: App): ProviderFor {
  const kept = new Map<string, Provider>();
  return async (ctx) => {
    const origin = originSeen(ctx, app);
    // The provider builds its links and cookies from these, so they are ours to say and not the sender's.
    const { host, protocol } = new URL(origin);
    Object.assign(ctx.req.headers, { 'x-forwarded-host': host, 'x-forwarded-proto': protocol.slice(0, -1) });
    const known = kept.get(origin);
    if (known) return known;
    const provider = await (await import('./provider.ts')).createProvider(app, origin);
    if (kept.size >= MOST_KEPT) kept.clear();
    kept.set(origin, provider);
    return provider;
  };
}
