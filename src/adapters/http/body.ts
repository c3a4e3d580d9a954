// Reads requests' bodies. Only so many are read at once, so that slow or half-sent ones cannot fill the memory:
// a body that waits for its turn stays in the network's buffers.
import type Koa from 'koa';
import getRawBody from 'raw-body';
import { Refusal } from '../../core/errors.ts';
import { LIMITS } from '../../core/fields.ts';
import { BULK_CALLS } from '../../core/operation.ts';
import { Slots } from '../../platform/slots.ts';
import { notJson, parseLargeJson, tooLarge } from './large-json.ts';
import { hangUp } from './request.ts';

/** Node buffers this much of each connection anyway, so such a body needs no turn, and is parsed at once. */
const SMALL_BYTES = 64 * 1024;
/** A sender that is silent for this long is cut off. */
const SILENCE_MS = 10_000;
/** All who have no key or session share what one workspace gets. */
const ANONYMOUS = 0;

/** For the whole process, as its memory is. Node gives a request five minutes to arrive, the wait included. */
const TURNS = {
  ordinary: { slots: new Slots(48), ms: 20_000 },
  large: { slots: new Slots(BULK_CALLS), ms: 240_000 },
};

const utf8 = new TextDecoder('utf-8', { fatal: true });

const tooLong = () =>
  new Refusal('unavailable', 'Too many large requests are under way, and this one was not read. Try again.');

/** Unknown for a body that comes in chunks. */
const lengthOf = (ctx: Koa.Context) =>
  ctx.get('transfer-encoding') ? undefined : Number(ctx.get('content-length'));

/** The turn lasts until the reply has been sent, since the body is in memory until then. */
async function awaitTurn(ctx: Koa.Context, size: keyof typeof TURNS, workspaceId = ANONYMOUS): Promise<void> {
  const { slots, ms } = TURNS[size];
  const gone = hangUp(ctx)();
  await slots.take(workspaceId, { ms, tooLong, gone: () => gone });
  if (gone.aborted) slots.release(workspaceId);
  else gone.addEventListener('abort', () => slots.release(workspaceId));
}

async function readSmallJson({ req }: Koa.Context): Promise<unknown> {
  const bytes = await getRawBody(req);
  try {
    const text = utf8.decode(bytes);
    return text.trim() === '' ? undefined : JSON.parse(text);
  } catch (error) {
    throw notJson(error);
  }
}

interface Options {
  /** The sender's, if they are known. */
  workspaceId?: number;
  limit?: number;
  /** The reply may be large, so the call takes a large body's turn whatever its own size. */
  bulk?: boolean;
}

/** The request's JSON, or `undefined` if it has no body. */
export async function readJson(
  ctx: Koa.Context,
  { workspaceId, limit = LIMITS.requestBytes, bulk }: Options = {},
): Promise<unknown> {
  const { req } = ctx;
  const most = lengthOf(ctx) ?? limit;
  try {
    if (most > limit) throw tooLarge(limit);
    if (bulk || most > LIMITS.requestBytes) await awaitTurn(ctx, 'large', workspaceId);
    else if (most > SMALL_BYTES && !req.complete) await awaitTurn(ctx, 'ordinary', workspaceId);
    if (!req.complete) req.setTimeout(SILENCE_MS);
    return await (most > SMALL_BYTES ? parseLargeJson(req, limit) : readSmallJson(ctx));
  } catch (error) {
    // The rest is let through unread, so that the client gets to hear the answer.
    req.resume();
    throw error instanceof Refusal
      ? error
      : new Refusal('validation', 'The request was cut short. Send it again.');
  } finally {
    if (req.socket?.timeout) req.setTimeout(0);
  }
}

/** The same bounds for a body that a library reads. */
export const boundBody: Koa.Middleware = async (ctx, next) => {
  const length = lengthOf(ctx);
  if (length === undefined) throw new Refusal('validation', 'Send this request with a Content-Length.');
  if (length > LIMITS.requestBytes) throw tooLarge(LIMITS.requestBytes);
  if (length > SMALL_BYTES) await awaitTurn(ctx, 'ordinary');
  ctx.req.setTimeout(SILENCE_MS);
  await next();
};
