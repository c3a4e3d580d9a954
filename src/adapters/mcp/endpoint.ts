// `POST /mcp`: Streamable HTTP, stateless, with JSON replies in both eras of the protocol.
import { classifyInboundRequest, ProtocolErrorCode } from '@modelcontextprotocol/server';
import type Koa from 'koa';
import type { App } from '../../app.ts';
import { Refusal } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import { bearer, hangUp, readJson } from '../http/request.ts';
import { serveLegacy } from './legacy.ts';
import { serveModern } from './modern.ts';
import type { Visit } from './server.ts';
import { toolOf } from './tools.ts';

const TOOLSETS = ['work', 'day', 'calendar'];
const LARGEST_BATCH = 50;

function toolsetsOf(ctx: Koa.Context): string[] | undefined {
  const toolsets = ctx.querystring
    ? String(ctx.query.tools ?? '')
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean)
    : [];
  const unknown = toolsets.find((name) => !TOOLSETS.includes(name));
  if (unknown)
    throw new Refusal('validation', `?tools= takes ${TOOLSETS.join(', ')}, not ${quote(unknown)}.`);
  return toolsets.length > 0 ? toolsets : undefined;
}

/** Some clients send `arguments` as null or as a JSON string, which the SDK would refuse before we saw it. */
function mendArguments(message: { params?: { arguments?: unknown } } | null): void {
  const params = message?.params;
  if (params?.arguments === null || params?.arguments === '') delete params.arguments;
  if (typeof params?.arguments !== 'string') return;
  try {
    params.arguments = JSON.parse(params.arguments);
  } catch {
    // Left as it is, for the SDK to refuse.
  }
}

async function readMessages(ctx: Koa.Context): Promise<unknown> {
  const body = (await readJson(ctx)) ?? null;
  const messages = [body].flat();
  if (messages.length > LARGEST_BATCH)
    throw new Refusal('validation', `A batch holds ${LARGEST_BATCH} messages at most.`);
  for (const message of messages) mendArguments(message as object | null);
  return body;
}

function isLegacy(ctx: Koa.Context, body: unknown): boolean {
  const protocolVersionHeader = ctx.get('mcp-protocol-version') || undefined;
  return classifyInboundRequest({ httpMethod: 'POST', protocolVersionHeader, body }).kind === 'legacy';
}

export function mcp({ pipeline }: App): Koa.Middleware {
  const tools = new Map(
    pipeline.operations.filter(({ toolset }) => toolset).map((operation) => [operation, toolOf(operation)]),
  );

  return async (ctx) => {
    const caller = await pipeline.authenticate(bearer(ctx), 'mcp');
    if (caller.kind !== 'agent') {
      throw new Refusal(
        'forbidden',
        "This is a person's key, and MCP is for agents. Make an agent's key with `nightdesk connect`.",
      );
    }
    const visit: Visit = { pipeline, tools, caller, toolsets: toolsetsOf(ctx), gone: hangUp(ctx) };
    let body: unknown;
    try {
      body = await readMessages(ctx);
      await (isLegacy(ctx, body) ? serveLegacy : serveModern)(ctx, body, visit);
      if (visit.retryAfter !== undefined) {
        ctx.status = 429;
        ctx.set('retry-after', String(visit.retryAfter));
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const code = body === undefined ? ProtocolErrorCode.ParseError : ProtocolErrorCode.InvalidRequest;
      ctx.status = 400;
      ctx.body = { jsonrpc: '2.0', id: null, error: { code, message: error.message, data: error } };
    }
  };
}
