// Downloads a calendar's feed. No error of it holds any part of the address.
import { once } from 'node:events';
import { type Agent, get, type IncomingMessage } from 'node:http';
import { pipeline } from 'node:stream';
import { createUnzip } from 'node:zlib';
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import getRawBody from 'raw-body';
import { Refusal } from '../src/core/errors.ts';
import { type Calendar, MOST_BYTES, tooLarge } from '../src/features/planner/index.ts';
import { reasonOf } from '../src/platform/outbound.ts';

const TIMEOUT_SECONDS = 60;
const MOST_REDIRECTS = 5;

const HEADERS = {
  accept: 'text/calendar, */*',
  'accept-encoding': 'gzip',
  // Outlook answers 500 to a client that names no browser.
  'user-agent': 'Mozilla/5.0 (X11) Chrome/139.0.0.0 Nightdesk',
};

const ADVICE: Record<number, string> = {
  401: ' Check the username and password.',
  403: ' Check that the calendar is still shared.',
  404: ' Check the address, and that the calendar is still shared.',
};

const failed = (why: string) => new Refusal('unavailable', why);

/** The same site, or its own secure side. */
const mayHearPassword = (home: URL, url: URL) =>
  url.origin === home.origin || (url.protocol === 'https:' && url.host === home.host);

async function textOf(response: IncomingMessage): Promise<string> {
  const { 'content-encoding': packing, 'content-type': type = '' } = response.headers;
  const body = packing === 'gzip' ? pipeline(response, createUnzip(), () => {}) : response;
  const bytes = await getRawBody(body, { limit: MOST_BYTES });
  // A long line may be folded in the middle of a character.
  const unfolded = Buffer.from(bytes.toString('latin1').replace(/\r?\n[ \t](?=[\x80-\xbf])/g, ''), 'latin1');
  return legacyHookDecode(
    unfolded,
    normalizeEncoding(/charset="?([\w-]+)/i.exec(type)?.[1] ?? '') ?? 'utf-8',
  );
}

async function follow(home: URL, calendar: Calendar, agentFor: (url: URL) => Agent, signal: AbortSignal) {
  const { username, password } = calendar;
  let url = home;
  for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const auth =
      (username || password) && mayHearPassword(home, url)
        ? `${username ?? ''}:${password ?? ''}`
        : undefined;
    const asking = get(url, { headers: HEADERS, auth, agent: agentFor(url), signal }).on('error', () => {});
    try {
      const [response] = (await once(asking, 'response')) as [IncomingMessage];
      const { statusCode: status = 0, headers } = response;
      if (status === 200) return await textOf(response);
      if (status < 300 || status >= 400 || !headers.location)
        throw failed(`The feed answered ${status}.${ADVICE[status] ?? ''}`);
      url = new URL(headers.location.replace(/^webcals?:/i, 'https:'), url);
    } finally {
      asking.destroy();
    }
  }
  throw failed(`The feed redirects more than ${MOST_REDIRECTS} times.`);
}

/** It fails with a `Refusal`, unless the process is stopping. */
export async function fetchFeed(
  url: string,
  calendar: Calendar,
  agentFor: (url: URL) => Agent,
  stopping: AbortSignal,
) {
  const timeout = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
  try {
    return await follow(new URL(url), calendar, agentFor, AbortSignal.any([timeout, stopping]));
  } catch (error) {
    stopping.throwIfAborted();
    if (error instanceof Refusal) throw error;
    if (timeout.aborted) throw failed(`The feed did not arrive within ${TIMEOUT_SECONDS} seconds.`);
    if ((error as { status?: number }).status === 413) throw tooLarge();
    throw failed(reasonOf(error as Error, { discreet: true }));
  }
}
