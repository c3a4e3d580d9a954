// What the REST and MCP adapters both read off a request.
import type Koa from 'koa';
import getRawBody from 'raw-body';
import { Refusal } from '../../core/errors.ts';
import { LIMITS } from '../../core/fields.ts';

const utf8 = new TextDecoder('utf-8', { fatal: true });

export function bearerSecret(ctx: Koa.Context): string {
  const key = /^bearer\s+(\S+)\s*$/i.exec(ctx.get('authorization'))?.[1];
  if (key) return key;
  throw new Refusal(
    'unauthenticated',
    'Send a key as "Authorization: Bearer nd_…". `nightdesk key create NAME` makes one.',
  );
}

/** The request's JSON, or `undefined` if it has no body. */
export async function readJson(ctx: Koa.Context, limit: number = LIMITS.requestBytes): Promise<unknown> {
  const bytes = await getRawBody(ctx.req, { limit, length: ctx.get('content-length') || null }).catch(
    (error) => {
      // The rest is let through unread, so that the client gets to hear the answer.
      ctx.req.resume();
      const tooLarge = `The request is larger than ${limit / 1024 / 1024} MB, which is the limit. Send less at a time.`;
      throw new Refusal(
        'validation',
        error.type === 'entity.too.large' ? tooLarge : 'The request was cut short. Send it again.',
      );
    },
  );
  try {
    const text = utf8.decode(bytes);
    return text.trim() === '' ? undefined : JSON.parse(text);
  } catch (error) {
    throw new Refusal(
      'validation',
      `The request's body is not JSON in UTF-8: ${(error as Error).message.toWellFormed()}.`,
    );
  }
}

/** Aborts when the client hangs up. Made only on demand, since few calls wait. */
export const hangUp = (ctx: Koa.Context) => () => {
  const controller = new AbortController();
  if (ctx.req.socket.destroyed) controller.abort();
  ctx.res.once('close', () => controller.abort());
  return controller.signal;
};
