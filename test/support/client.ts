import {
  Client as ModernClient,
  StreamableHTTPClientTransport as ModernTransport,
} from '@modelcontextprotocol/client';
import { Client as LegacyClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as LegacyTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

/**
 * Operations as methods: `client.add_task({…})` gives the result, and rejects with the error's fields.
 * `client.refused.add_task({…})` gives the error, and rejects if the call passes.
 */
function asMethods(send, own) {
  const methods = (call) =>
    new Proxy({}, { get: (_, name) => (name === 'then' ? undefined : (input) => call(name, input)) });
  const passed = methods(async (name, input) => {
    const body = await send(name, input ?? {});
    if (body.error) throw Object.assign(new Error(`${name}: ${body.error.message}`), body.error);
    return body;
  });
  const refused = methods(async (name, input) => {
    const body = await send(name, input ?? {});
    if (!body.error) throw new Error(`${name} should have been refused, and gave ${JSON.stringify(body)}`);
    return body.error;
  });
  const fields = { ...own, refused, send };
  return new Proxy(fields, { get: (_, name) => (name in fields ? fields[name] : passed[name]) });
}

export function post(url, key, body, init = {}) {
  const headers = {
    'content-type': 'application/json',
    ...(key && { authorization: `Bearer ${key}` }),
    ...init.headers,
  };
  const raw = typeof body === 'string' || body instanceof Uint8Array;
  return fetch(url, { method: 'POST', body: raw ? body : JSON.stringify(body), ...init, headers });
}

export function restClient(url, key, own = {}) {
  const send = async (name, input) => (await post(`${url}/api/v1/${name}`, key, input)).json();
  return asMethods(send, { key, ...own });
}

const INFO = { name: 'nightdesk-tests', version: '1' };

/** One of the official clients: 1.x with the handshake, or 2.x on the 2026-07-28 revision. */
export async function mcpClient(url, key, era = 'modern', path = '/mcp') {
  const options = { requestInit: { headers: { authorization: `Bearer ${key}` } } };
  const modern = era === 'modern';
  const mcp = modern
    ? new ModernClient(INFO, { versionNegotiation: { mode: { pin: '2026-07-28' } } })
    : new LegacyClient(INFO);
  await mcp.connect(new (modern ? ModernTransport : LegacyTransport)(new URL(path, url), options));
  const send = async (name, input) => (await mcp.callTool({ name, arguments: input })).structuredContent;
  return asMethods(send, { key, mcp });
}
