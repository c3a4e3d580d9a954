import type Koa from 'koa';
import type { App } from '../../app.ts';
import { objection } from '../../core/permit.ts';
import { withPasswordsHashed } from '../../features/people/index.ts';
import { setPassword } from '../../features/people/operations.ts';
import { Download } from '../../features/transfer/index.ts';
import { readJson } from '../http/body.ts';
import { identify } from '../http/identify.ts';
import { hangUp } from '../http/request.ts';

const UNREAD_MS = 30_000;

function sendDownload(ctx: Koa.Context, download: Download): void {
  const zipped = /\bgzip\b/.test(ctx.get('accept-encoding'));
  if (zipped) ctx.set('content-encoding', 'gzip');
  ctx.type = 'json';
  // A client that stops reading would keep the download in memory, and its workspace's turn at bulk calls.
  ctx.req.setTimeout(UNREAD_MS);
  ctx.body = download.stream(zipped);
}

/** `POST /api/v1/<operation>`: a tool's arguments in, the tool's result out. */
export function rest(app: App): Koa.Middleware {
  const { pipeline, database } = app;
  const callerOf = identify(app);
  return async (ctx) => {
    let caller = await callerOf(ctx);
    const operation = pipeline.find(ctx.params.operation);
    // Before the body is read, so that only those who may make a large call can send one.
    const reason = objection(caller, operation);
    if (reason) throw pipeline.turnAway(caller, operation, reason);
    const bodyIsLate = !ctx.req.complete;
    const input = await readJson(ctx, {
      workspaceId: caller.workspaceId,
      limit: operation.maxBytes,
      bulk: operation.bulk,
    });
    // The key may have been revoked while the body came in.
    if (bodyIsLate) caller = await pipeline.reauthenticate(caller);
    const ready = operation === setPassword ? await withPasswordsHashed(database, caller, input) : operation;
    const result = await pipeline.call(caller, ready, input, hangUp(ctx));
    if (result instanceof Download) sendDownload(ctx, result);
    else ctx.body = result;
  };
}
