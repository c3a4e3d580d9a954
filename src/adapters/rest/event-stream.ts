// The wire of server-sent events.
import { once } from 'node:events';
import type Koa from 'koa';

/** Proxies close a connection that is silent for a minute, and some sooner. */
const HEARTBEAT_MS = 15_000;

/** Takes over the response. It ends on `end`, when the client leaves, or when `stopping` aborts. */
export function openEventStream(ctx: Koa.Context, stopping: AbortSignal) {
  const { res } = ctx;
  const over = new AbortController();
  ctx.respond = false;
  res.writeHead(200, {
    'content-type': 'text/event-stream; charset=utf-8',
    'cache-control': 'no-store, no-transform',
    // Or nginx would hold the events back.
    'x-accel-buffering': 'no',
  });
  const heartbeat = setInterval(() => res.writableNeedDrain || res.write(':\n\n'), HEARTBEAT_MS);

  function end(): void {
    if (over.signal.aborted) return;
    over.abort();
    clearInterval(heartbeat);
    stopping.removeEventListener('abort', end);
    // A client that has stopped reading would never take the rest.
    if (res.writableLength > 0) res.destroy();
    else res.end();
  }
  res.once('close', end);
  stopping.addEventListener('abort', end);
  if (stopping.aborted || ctx.req.socket.destroyed) end();

  return {
    ended: over.signal,
    end,
    /** Resolves when the client can take more, so that a slow one has one event waiting for it at most. */
    async send(event: string, id: string, data: object = {}): Promise<void> {
      if (over.signal.aborted) return;
      const hasRoom = res.write(`event: ${event}\nid: ${id}\ndata: ${JSON.stringify(data)}\n\n`);
      if (!hasRoom) await once(res, 'drain', { signal: over.signal }).catch(end);
    },
  };
}
