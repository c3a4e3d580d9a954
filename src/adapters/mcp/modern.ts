// The 2026-07-28 revision. The SDK also words the refusal of whatever is valid in neither era.
import { type AuthInfo, createMcpHandler, type Server } from '@modelcontextprotocol/server';
import type Koa from 'koa';

type Carrier = AuthInfo & { extra: { newServer(): Server } };

const MIRRORED_HEADERS = ['mcp-protocol-version', 'mcp-method', 'mcp-name'];

// `authInfo` is all that the SDK carries from a request to its factory.
const handler = createMcpHandler(({ authInfo }) => (authInfo as Carrier).extra.newServer(), {
  legacy: 'reject',
});

export async function serveModern(
  ctx: Koa.Context,
  parsedBody: unknown,
  newServer: () => Server,
): Promise<void> {
  const headers: Record<string, string> = {
    'content-type': 'application/json',
    accept: 'application/json, text/event-stream',
  };
  for (const name of MIRRORED_HEADERS) if (name in ctx.headers) headers[name] = ctx.get(name);
  const request = new Request('http://localhost/mcp', { method: 'POST', headers });
  const authInfo = { token: '', clientId: '', scopes: [], extra: { newServer } };
  const response = await handler.fetch(request, { parsedBody, authInfo });

  const type = response.headers.get('content-type');
  ctx.body = type?.startsWith('text/event-stream') ? response : await response.text();
  ctx.status = response.status;
  if (type) ctx.set('content-type', type);
}
