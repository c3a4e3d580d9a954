import { type Logger, LogLevel, type webApi } from '@slack/bolt';
import type { App } from '../../app.ts';
import type { Log } from '../../platform/log.ts';

/** Bolt's debug lines hold whole payloads and socket tickets, and its errors are reported by their callers. */
export function boltLogger(log: Log): Logger {
  const quiet = () => {};
  const note = (message: unknown) => log.debug({ reason: String(message) }, 'Bolt reports trouble');
  const getLevel = () => LogLevel.WARN;
  return { debug: quiet, info: quiet, warn: note, error: note, setLevel: quiet, setName: quiet, getLevel };
}

/** One request a call: the client's own retries could post twice. Bolt changes the object, so each use needs its own. */
export const clientOptions = ({ settings, log }: App, stopping: AbortSignal): webApi.WebClientOptions => ({
  slackApiUrl: settings.SLACK_API_URL,
  allowAbsoluteUrls: false,
  retryConfig: { retries: 0 },
  rejectRateLimitedCalls: true,
  timeout: 10_000,
  logger: boltLogger(log),
  fetch: (url, init) =>
    fetch(url, { ...init, signal: AbortSignal.any([stopping, ...(init?.signal ? [init.signal] : [])]) }),
});
