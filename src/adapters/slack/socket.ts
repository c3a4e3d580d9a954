import { setTimeout } from 'node:timers/promises';
import type { SocketModeReceiver } from '@slack/bolt';
import type { Log } from '../../platform/log.ts';
import { SlackFailure } from './failure.ts';

const LONGEST_PAUSE_SECONDS = 30;
const HELLO_MS = 15_000;

/**
 * Keeps Socket Mode connected until `stopping`. The client's own reconnection is off,
 * because it ends the process with an unhandled rejection once a token is revoked.
 */
export async function stayConnected({ client }: SocketModeReceiver, log: Log, stopping: AbortSignal) {
  stopping.addEventListener('abort', () => void client.disconnect());
  for (let failures = 0; !stopping.aborted; ) {
    const closed = new Promise((resolve) => client.once('disconnected', resolve));
    const giveUp = globalThis.setTimeout(() => client.disconnect(), HELLO_MS);
    let seconds = 0.25;
    try {
      await client.start().finally(() => clearTimeout(giveUp));
      log.info('Connected to Slack');
      failures = 0;
      await closed;
    } catch (error) {
      if (stopping.aborted) return;
      const failure = SlackFailure.from(error ?? new Error('The socket closed.'));
      if (failure.kind === 'install') {
        return log.error({ reason: failure.message }, 'Slack refused SLACK_APP_TOKEN. Mend it and restart');
      }
      seconds = failure.retryAfter ?? Math.min(2 ** failures++, LONGEST_PAUSE_SECONDS);
      log.warn({ reason: failure.message, seconds }, 'Cannot connect to Slack, and will try again');
    }
    client.removeAllListeners('disconnected');
    await setTimeout(seconds * 1000, undefined, { signal: stopping }).catch(() => {});
  }
}
