// MCP's methods, each a translation to the pipeline. A server lives for one request.
import {
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  ResourceNotFoundError,
  type Server,
  type Tool,
} from '@modelcontextprotocol/server';
import type { Caller } from '../../core/caller.ts';
import { Refusal } from '../../core/errors.ts';
import { TASK_GUIDE } from '../../core/guide.ts';
import type { Operation } from '../../core/operation.ts';
import { mayUse, objection } from '../../core/permit.ts';
import type { Pipeline } from '../../core/pipeline.ts';
import { nearest, quote } from '../../core/text.ts';
import { completions, PROMPTS, RESOURCES, type Read, taskResources } from '../../features/guidance/index.ts';
import { readApp } from './apps.ts';
import { bareServer, fixedResources } from './catalog.ts';

/** What one HTTP request brings to its server. */
export interface Visit {
  pipeline: Pipeline;
  tools: Map<Operation, Tool>;
  caller: Caller;
  /** Time has passed since `caller` was authenticated: the body came late, or an earlier call of the request ran. */
  stale: boolean;
  /** The toolsets that `?tools=` narrows the list to. */
  toolsets: string[] | undefined;
  gone(): AbortSignal;
  /** Set when a call was over the key's rate, which HTTP says too. */
  retryAfter?: unknown;
}

const toolResult = (result: object) => ({
  content: [{ type: 'text' as const, text: JSON.stringify(result) }],
  structuredContent: result as Record<string, unknown>,
});

/** Outside `tools/call`, a refusal has to travel as a protocol error. */
function protocolError(refusal: Refusal): ProtocolError {
  const ours = refusal.code === 'internal' || refusal.code === 'unavailable';
  return new ProtocolError(
    ours ? ProtocolErrorCode.InternalError : ProtocolErrorCode.InvalidParams,
    refusal.message,
    refusal.toJSON(),
  );
}

async function callFor<Result extends object>(
  visit: Visit,
  operation: Operation<string, never, Result>,
  input: unknown,
) {
  if (visit.stale) visit.caller = await visit.pipeline.reauthenticate(visit.caller);
  visit.stale = true;
  return visit.pipeline.call(visit.caller, operation, input, visit.gone).catch((refusal: Refusal) => {
    visit.retryAfter ??= refusal.details?.retry_after_seconds;
    throw refusal;
  });
}

async function listTools({ pipeline, tools, caller, toolsets }: Visit): Promise<Tool[]> {
  const wanted = ({ toolset = 'every', forTaskKeys }: Operation) =>
    (forTaskKeys || !caller.claim) && (!toolsets || toolset === 'every' || toolsets.includes(toolset));
  const listed = [];
  for (const [operation, tool] of tools) {
    if (!wanted(operation) || objection(caller, operation)) continue;
    if (!operation.listed || (await pipeline.transact(caller, operation.listed))) listed.push(tool);
  }
  return listed;
}

async function callTool(visit: Visit, name: string, input: unknown): Promise<CallToolResult> {
  const { pipeline, caller, tools } = visit;
  const operation = pipeline.operations.find((operation) => operation.name === name);
  if (!operation) {
    const [guess] = nearest(
      name,
      (await listTools(visit)).map((tool) => tool.name),
    );
    throw protocolError(
      new Refusal('not_found', `There is no tool ${quote(name)}. Did you mean "${guess}"?`),
    );
  }
  try {
    if (!tools.has(operation)) {
      throw pipeline.turnAway(
        caller,
        operation,
        objection(caller, operation) ?? `${name} is not a tool. Use those in tools/list.`,
      );
    }
    return toolResult(await callFor(visit, operation, input));
  } catch (error) {
    return { ...toolResult(pipeline.refusalFor(error).toJSON()), isError: true };
  }
}

async function getPrompt(read: Read, name: string, args: Record<string, string> = {}) {
  const prompt = PROMPTS.find((prompt) => prompt.name === name);
  if (!prompt) {
    const names = PROMPTS.map((prompt) => prompt.name).join(', ');
    throw protocolError(new Refusal('not_found', `There is no prompt ${quote(name)}. There are ${names}.`));
  }
  const known: string[] = prompt.arguments.map((argument) => argument.name);
  const stray = Object.keys(args).find((argument) => !known.includes(argument));
  if (stray !== undefined) {
    throw protocolError(
      new Refusal(
        'validation',
        `Unknown argument ${quote(stray)}. ${name} takes ${known.join(', ') || 'none'}.`,
      ),
    );
  }
  const text = await prompt.render(read, args);
  return {
    description: prompt.description,
    messages: [{ role: 'user' as const, content: { type: 'text' as const, text } }],
  };
}

async function readResource(read: Read, uri: string) {
  const resource = RESOURCES.find(({ pattern }) => pattern.test(uri));
  if (!resource) throw new ResourceNotFoundError(uri);
  const value = await resource.read(read, resource.pattern.exec(uri)?.groups ?? {}).catch((error) => {
    throw error.data?.error.code === 'not_found' ? new ResourceNotFoundError(uri, error.message) : error;
  });
  return {
    contents: [
      { uri, mimeType: resource.mimeType, text: typeof value === 'string' ? value : JSON.stringify(value) },
    ],
  };
}

export function serverFor(visit: Visit): Server {
  const read: Read = (operation, input) =>
    callFor(visit, operation, input).catch((refusal) => Promise.reject(protocolError(refusal)));
  const day = mayUse(visit.caller, 'day') && visit.toolsets?.includes('day') !== false;
  const server = bareServer(day, visit.caller.claim && TASK_GUIDE);
  server.setRequestHandler('tools/call', ({ params }) => callTool(visit, params.name, params.arguments));
  server.setRequestHandler('tools/list', async () => ({ tools: await listTools(visit) }));
  server.setRequestHandler('prompts/get', ({ params }) => getPrompt(read, params.name, params.arguments));
  server.setRequestHandler('resources/read', ({ params: { uri } }) =>
    uri.startsWith('ui://') ? readApp(visit.pipeline.operations, uri) : readResource(read, uri),
  );
  server.setRequestHandler('resources/list', async ({ params }) => {
    const { resources, nextCursor } = await taskResources(read, params?.cursor);
    return { resources: params?.cursor ? resources : [...fixedResources(day), ...resources], nextCursor };
  });
  server.setRequestHandler('completion/complete', async ({ params: { argument } }) => ({
    completion: { values: (await completions(read, argument.name, argument.value)).slice(0, 100) },
  }));
  return server;
}
