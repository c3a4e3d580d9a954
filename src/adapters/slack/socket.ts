import { setTimeout } from 'node:timers/promises';
import type { SocketModeReceiver } from '@slack/bolt';
import type { Log } from '../../platform/log.ts';
import { SlackFailure } from './failure.ts';

const LONGEST_PAUSE_SECONDS = 30;

/** Keeps Socket Mode connected until `stopping`. */
export function stayConnected({ client }: SocketModeReceiver, log: Log, stopping: AbortSignal): void {
  const connect = client.start.bind(client);
  // The client reconnects by calling its own `start`, and catches nothing: an outage or a revoked token
  // at that moment would end the process. So `start` tries again by itself, and never rejects.
  client.start = async () => {
    for (let failures = 0; !stopping.aborted; failures++) {
      try {
        return await connect();
      } catch (error) {
        if (stopping.aborted) break;
        const { kind, message: reason } = SlackFailure.from(error);
        if (kind === 'install') {
          log.error({ reason }, 'Slack refused SLACK_APP_TOKEN. Mend it and restart');
          break;
        }
        const seconds = Math.min(2 ** failures, LONGEST_PAUSE_SECONDS);
        log.warn({ reason, seconds }, 'Cannot connect to Slack, and will try again');
        await setTimeout(seconds * 1000, undefined, { signal: stopping }).catch(() => {});
      }
    }
    return { ok: false };
  };
  client.once('connected', () => log.info('Connected to Slack'));
  stopping.addEventListener('abort', () => void client.disconnect());
  void client.start();
}
