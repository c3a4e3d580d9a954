// `POST /mcp`: Streamable HTTP, stateless, with JSON replies in both eras of the protocol.
import { classifyInboundRequest, ProtocolErrorCode, type Server } from '@modelcontextprotocol/server';
import type Koa from 'koa';
import { TOOLSETS } from '../../../db/shapes.ts';
import type { App } from '../../app.ts';
import { Refusal } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import { readJson } from '../http/body.ts';
import { hangUp } from '../http/request.ts';
import { keyOrToken } from '../oauth/resource.ts';
import { catalogServer } from './catalog.ts';
import { serveLegacy } from './legacy.ts';
import { serveModern } from './modern.ts';
import { serverFor, type Visit } from './server.ts';
import { toolOf } from './tools.ts';

const LARGEST_BATCH = 50;

function toolsetsOf(ctx: Koa.Context): string[] | undefined {
  const toolsets = ctx.querystring
    ? String(ctx.query.tools ?? '')
        .toLowerCase()
        .split(/[\s,]+/)
        .filter(Boolean)
    : [];
  const unknown = toolsets.find((name) => !TOOLSETS.some((known) => known === name));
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

async function readMessages(ctx: Koa.Context, workspaceId?: number): Promise<unknown> {
  const body = (await readJson(ctx, { workspaceId })) ?? null;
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

async function serve(ctx: Koa.Context, newServer: () => Server, workspaceId?: number): Promise<void> {
  let body: unknown;
  try {
    body = await readMessages(ctx, workspaceId);
    await (isLegacy(ctx, body) ? serveLegacy : serveModern)(ctx, body, newServer);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === 'unavailable') throw error;
    const code = body === undefined ? ProtocolErrorCode.ParseError : ProtocolErrorCode.InvalidRequest;
    ctx.status = 400;
    ctx.body = { jsonrpc: '2.0', id: null, error: { code, message: error.message, data: error } };
  }
}

const toolsOf = ({ pipeline }: App) =>
  new Map(
    pipeline.operations.filter(({ toolset }) => toolset).map((operation) => [operation, toolOf(operation)]),
  );

export function mcp(app: App): Koa.Middleware {
  const { pipeline } = app;
  const tools = toolsOf(app);

  return async (ctx) => {
    const caller = await pipeline.authenticate(keyOrToken(ctx, app), 'mcp');
    if (caller.kind !== 'agent') {
      throw new Refusal(
        'forbidden',
        "This is a person's key, and MCP is for agents. Make an agent's key with `nightdesk connect`.",
      );
    }
    const visit: Visit = {
      pipeline,
      tools,
      caller,
      stale: !ctx.req.complete,
      toolsets: toolsetsOf(ctx),
      gone: hangUp(ctx),
    };
    await serve(ctx, () => serverFor(visit), caller.workspaceId);
    if (visit.retryAfter !== undefined) {
      ctx.status = 429;
      ctx.set('retry-after', String(visit.retryAfter));
    }
  };
}

export function mcpCatalog(app: App): Koa.Middleware {
  const tools = [...toolsOf(app).values()];
  return (ctx) => serve(ctx, () => catalogServer(tools));
}
