import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import type { OperationName, Result } from '../../contract.ts';
import { type ErrorBody, Refusal } from '../../core/errors.ts';
import { invocation } from '../../platform/invocation.ts';
import { version } from '../../platform/package.ts';
import { keyFor, serverUrl } from './server.ts';

/** Longer than any import. Without it, a server that has hung would hang its scripts too. */
const SILENCE_MS = 600_000;

// Not fetch, which takes as long to load as all the rest of the CLI.
async function exchange(url: string, headers: Record<string, string>, body?: string) {
  const { request } = await (url.startsWith('https:') ? import('node:https') : import('node:http'));
  const sent = request(url, {
    method: body === undefined ? 'GET' : 'POST',
    headers: { ...headers, 'user-agent': `nightdesk-cli/${version}` },
    timeout: SILENCE_MS,
  });
  sent.on('timeout', () => sent.destroy(new Error('no answer'))).end(body);
  // A refusal can arrive before a large body has left, and the rest of it then has nowhere to go.
  sent.on('error', () => {});
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  const reply = await text(response);
  sent.destroy();
  return { status: response.statusCode, reply };
}

function objectIn(reply: string): Partial<ErrorBody> | undefined {
  try {
    return JSON.parse(reply);
  } catch {
    return undefined;
  }
}

async function ask(server: string, path: string, headers = {}, body?: string): Promise<unknown> {
  const { status, reply } = await exchange(`${server}/api/v1/${path}`, headers, body).catch((error) => {
    throw new Refusal(
      'unavailable',
      `Cannot reach Nightdesk at ${server} (${error.code ?? error.message}). Start it with \`${invocation()} start\`, or set NIGHTDESK_URL to where it runs.`,
    );
  });
  const result = objectIn(reply);
  if (status === 200 && result) return result;
  if (result?.error?.code) throw new Refusal(result.error.code, result.error.message, result.error.details);
  throw new Refusal(
    'unavailable',
    `${server} answered with HTTP ${status}, and not as Nightdesk does. Check NIGHTDESK_URL and that the server is up.`,
  );
}

/** Calls any operation with arguments that are JSON already. */
export function callWithJson(operation: string, json: string): Promise<unknown> {
  const server = serverUrl();
  const headers = { authorization: `Bearer ${keyFor(server)}`, 'content-type': 'application/json' };
  return ask(server, encodeURIComponent(operation), headers, json);
}

/** Arguments go as they were typed: the server reads "3", "High" and "friday 17:00" for every client. */
export const call = <Name extends OperationName>(operation: Name, input: object = {}) =>
  callWithJson(operation, JSON.stringify(input)) as Promise<Result<Name>>;

export const openApiDocument = () => ask(serverUrl(), 'openapi.json');
