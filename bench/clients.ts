// The load shares two cores with the server, so it speaks HTTP with as little of its own as it can.

import { Agent, request } from 'node:http';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { Input, OperationName, Result } from '../src/contract.ts';

export type Call = <Name extends OperationName>(name: Name, input?: Input<Name>) => Promise<Result<Name>>;
export type Connect = (url: string, key: string) => Call | Promise<Call>;

const agent = new Agent({ keepAlive: true });

export function json<Reply>(method: string, url: string, headers: Record<string, string>, body?: object) {
  return new Promise<Reply>((resolve, reject) => {
    request(
      url,
      { method, agent, headers: { 'content-type': 'application/json', ...headers } },
      (response) => {
        const chunks: Buffer[] = [];
        response
          .on('data', (chunk) => chunks.push(chunk))
          .on('end', () => resolve(JSON.parse(Buffer.concat(chunks).toString())));
      },
    )
      .on('error', reject)
      .end(JSON.stringify(body));
  });
}

/** A refusal is quick, so one must never be timed as a call. */
function passed<Name extends OperationName>(name: Name, result: unknown) {
  if (!result || Object.hasOwn(result, 'error')) throw new Error(`${name} failed: ${JSON.stringify(result)}`);
  return result as Result<Name>;
}

export function rest(url: string, key: string): Call {
  return async (name, input = {}) =>
    passed(name, await json('POST', `${url}/api/v1/${name}`, { authorization: `Bearer ${key}` }, input));
}

export function mcp(url: string, key: string): Call {
  const headers = {
    authorization: `Bearer ${key}`,
    accept: 'application/json, text/event-stream',
    'mcp-protocol-version': '2025-11-25',
  };
  return async (name, input = {}) => {
    const reply = await json<{ result?: { structuredContent?: object } }>('POST', `${url}/mcp`, headers, {
      jsonrpc: '2.0',
      id: 1,
      method: 'tools/call',
      params: { name, arguments: input },
    });
    return passed(name, reply.result?.structuredContent);
  };
}

export async function officialMcp(url: string, key: string): Promise<Call> {
  const client = new Client(
    { name: 'bench', version: '1' },
    { versionNegotiation: { mode: { pin: '2026-07-28' } } },
  );
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL('/mcp', url), { requestInit }));
  return async (name, input = {}) =>
    passed(name, (await client.callTool({ name, arguments: input })).structuredContent);
}

/** The brief that a claim gave. An empty queue is quick too, so it must never be timed as a claim. */
export function claimed(reply: Result<'next_task'>) {
  if (!('claim_id' in reply)) throw new Error(`next_task claimed nothing: ${JSON.stringify(reply)}`);
  return reply;
}
