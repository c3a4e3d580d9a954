import { once } from 'node:events';
import { Redis } from 'ioredis';

/** How long Redis may be silent while a reply is due. After that the connection is closed, and made anew. */
const SILENCE_MS = 4000;

/** Redis is out of reach. The message names the cause and no address. */
export class RedisDown extends Error {}

/** A connection that keeps trying, and holds its commands until Redis is back. */
export const connectToRedis = (url: string) =>
  new Redis(url, {
    maxRetriesPerRequest: null,
    retryStrategy: () => 500,
    connectTimeout: SILENCE_MS,
    socketTimeout: SILENCE_MS,
  });

function causeOf({ code, message }: NodeJS.ErrnoException): string {
  if (code === 'ECONNREFUSED') return 'nothing listens at its address';
  if (code === 'ENOTFOUND') return 'its host name is unknown';
  if (/^(NOAUTH|WRONGPASS)/.test(message)) return 'it refuses the password';
  if (/^(OOM|MISCONF|READONLY)/.test(message)) return `it refuses writes (${message.split(' ')[0]})`;
  return /timeout|ETIMEDOUT/i.test(message) ? 'it does not answer' : 'the connection failed';
}

/** Fails with `RedisDown` unless Redis takes a write on this connection. */
export async function checkRedis(redis: Redis): Promise<void> {
  const signal = AbortSignal.timeout(SILENCE_MS);
  try {
    // A command that is sent while Redis is away would be kept in memory until it is back.
    if (redis.status !== 'ready') await once(redis, 'ready', { signal });
    await Promise.race([redis.set('nightdesk-ready', 1, 'EX', 1), once(signal, 'abort')]);
    signal.throwIfAborted();
  } catch (cause) {
    const why = signal.aborted ? 'it does not answer' : causeOf(cause as Error);
    throw new RedisDown(`Redis is out of reach: ${why}. Messages, webhooks and calendars wait for it.`, {
      cause,
    });
  }
}
