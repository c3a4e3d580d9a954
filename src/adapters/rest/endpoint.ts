import type Koa from 'koa';
import type { App } from '../../app.ts';
import { permitCall } from '../../core/permit.ts';
import { bearer, hangUp, readJson } from '../http/request.ts';

/** `POST /api/v1/<operation>`: a tool's arguments in, the tool's result out. */
export function rest({ pipeline }: App): Koa.Middleware {
  return async (ctx) => {
    const via = ctx.get('user-agent').startsWith('nightdesk-cli') ? 'cli' : 'api';
    const caller = await pipeline.authenticate(bearer(ctx), via);
    const operation = pipeline.find(ctx.params.operation);
    // Before the body is read, so that only those who may make a large call can send one.
    permitCall(caller, operation);
    ctx.body = await pipeline.call(caller, operation, await readJson(ctx, operation.maxBytes), hangUp(ctx));
  };
}
