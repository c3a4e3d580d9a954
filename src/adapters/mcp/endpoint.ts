// `POST /mcp`: Streamable HTTP, stateless, with JSON replies in both eras of the protocol.
import {
  type AuthInfo,
  createMcpHandler,
  isLegacyRequest,
  ProtocolErrorCode,
  WebStandardStreamableHTTPServerTransport,
} from '@modelcontextprotocol/server';
import type Koa from 'koa';
import type { App } from '../../app.ts';
import { Refusal } from '../../core/errors.ts';
import { quote } from '../../core/text.ts';
import { bearer, hangUp, readJson } from '../http/request.ts';
import { serverFor, type Visit } from './server.ts';
import { toolOf } from './tools.ts';

const MIRRORED_HEADERS = ['mcp-protocol-version', 'mcp-method', 'mcp-name'];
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

async function legacy(request: Request, parsedBody: unknown, visit: Visit): Promise<Response> {
  const server = serverFor(visit);
  const transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: undefined,
    enableJsonResponse: true,
  });
  await server.connect(transport);
  // With JSON replies neither holds a timer or a socket, so there is nothing to close.
  return transport.handleRequest(request, { parsedBody });
}

export function mcp({ pipeline }: App): Koa.Middleware {
  const tools = new Map(
    pipeline.operations.filter(({ toolset }) => toolset).map((operation) => [operation, toolOf(operation)]),
  );
  const modern = createMcpHandler(({ authInfo }) => serverFor(authInfo?.extra as unknown as Visit), {
    legacy: 'reject',
  });

  return async (ctx) => {
    const caller = await pipeline.authenticate(bearer(ctx), 'mcp');
    if (caller.kind !== 'agent') {
      throw new Refusal(
        'forbidden',
        "This is a person's key, and MCP is for agents. Make an agent's key with `nightdesk connect`.",
      );
    }
    const visit = { pipeline, tools, caller, toolsets: toolsetsOf(ctx), gone: hangUp(ctx) };
    let parsedBody: unknown;
    try {
      parsedBody = await readMessages(ctx);
    } catch (error) {
      const refusal = pipeline.refusalFor(error);
      ctx.status = 400;
      ctx.body = {
        jsonrpc: '2.0',
        id: null,
        error: { code: ProtocolErrorCode.ParseError, message: refusal.message, data: refusal },
      };
      return;
    }

    // The reply is always JSON, so what the client says it accepts need not be held against it.
    const headers: Record<string, string> = {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    };
    for (const name of MIRRORED_HEADERS) if (name in ctx.headers) headers[name] = ctx.get(name);
    const request = new Request('http://localhost/mcp', { method: 'POST', headers });
    const authInfo: AuthInfo = { token: '', clientId: caller.name, scopes: [], extra: visit };
    const response = (await isLegacyRequest(request, parsedBody))
      ? await legacy(request, parsedBody, visit)
      : await modern.fetch(request, { parsedBody, authInfo });

    const type = response.headers.get('content-type');
    ctx.body = type?.startsWith('text/event-stream') ? response : await response.text();
    ctx.status = response.status;
    if (type) ctx.set('content-type', type);
  };
}
