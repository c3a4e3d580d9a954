// The demo's two actors. Neither has a short cut: the owner goes through the pipeline, the agent over MCP.
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { App } from '../../app.ts';
import type { OperationName, Result } from '../../contract.ts';
import { Refusal } from '../../core/errors.ts';
import { version } from '../../platform/package.ts';

/** Calls an operation, and rejects with a `Refusal` if it is refused. */
export type Call = <Name extends OperationName>(name: Name, input?: object) => Promise<Result<Name>>;

export function asOwner({ pipeline }: App, personId: number): Call {
  return async (name, input = {}) => {
    const caller = await pipeline.authenticate({ kind: 'person', personId }, 'api');
    return pipeline.call(caller, pipeline.find(name), input) as never;
  };
}

/** Makes no new call once `signal` aborts. One that is waiting is answered by the server as it stops. */
export async function asAgent(url: string, key: string, signal: AbortSignal): Promise<Call> {
  const client = new Client({ name: 'nightdesk-demo', version });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
  return async (name, input) => {
    signal.throwIfAborted();
    const { isError, structuredContent } = await client.callTool({ name, arguments: { ...input } });
    if (!isError) return structuredContent as never;
    const { error } = structuredContent as ReturnType<Refusal['toJSON']>;
    throw new Refusal(error.code, error.message);
  };
}
