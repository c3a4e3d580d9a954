// What the REST and MCP adapters both read off a request.
import type Koa from 'koa';
import { Refusal } from '../../core/errors.ts';

export function bearerSecret(ctx: Koa.Context): string {
  const key = /^bearer\s+(\S+)\s*$/i.exec(ctx.get('authorization'))?.[1];
  if (key) return key;
  throw new Refusal(
    'unauthenticated',
    'Send a key as "Authorization: Bearer nd_…". `nightdesk key create NAME` makes one.',
  );
}

/** Aborts when the client hangs up. Made only on demand, since few calls wait. */
export const hangUp = (ctx: Koa.Context) => () => {
  const controller = new AbortController();
  if (ctx.req.socket.destroyed) controller.abort();
  ctx.res.once('close', () => controller.abort());
  return controller.signal;
};
