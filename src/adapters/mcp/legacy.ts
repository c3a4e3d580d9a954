// The revisions before 2026-07-28. The SDK's own transport for them makes a web Request, a stream and a
// Response for each call, which costs as much as the call. Stateless JSON needs none of that.
import {
  isJSONRPCRequest,
  type JSONRPCMessage,
  type JSONRPCRequest,
  type Server,
  SUPPORTED_PROTOCOL_VERSIONS,
  type Transport,
} from '@modelcontextprotocol/server';
import type Koa from 'koa';
import { Refusal } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';

/** Gives one request to a new server, and takes its reply. */
function replyTo(request: JSONRPCRequest, server: Server): Promise<JSONRPCMessage> {
  return new Promise((resolve, reject) => {
    const transport: Transport = {
      start: async () => {},
      close: async () => {},
      send: async (message) => void ('method' in message || resolve(message)),
    };
    server
      .connect(transport)
      .then(() => transport.onmessage?.(request))
      .catch(reject);
  });
}

export async function serveLegacy(ctx: Koa.Context, body: unknown, newServer: () => Server): Promise<void> {
  const requests = [body].flat().filter(isJSONRPCRequest);
  const version = ctx.get('mcp-protocol-version');
  if (version && !SUPPORTED_PROTOCOL_VERSIONS.includes(version) && requests[0]?.method !== 'initialize') {
    throw new Refusal(
      'validation',
      `Protocol version ${quote(version)} is not supported. Use one of ${SUPPORTED_PROTOCOL_VERSIONS.join(', ')}.`,
    );
  }
  const replies = [];
  for (const request of requests) replies.push(await replyTo(request, newServer()));
  // Notifications concern a session, and there is none, so they are only acknowledged.
  ctx.body = replies.length === 0 ? '' : Array.isArray(body) ? replies : replies[0];
  if (replies.length === 0) ctx.status = 202;
}
