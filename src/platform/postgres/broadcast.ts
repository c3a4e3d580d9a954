import type { Log } from '../log.ts';
import { WatchedClient } from './watched-client.ts';

const CHANNEL = 'nightdesk_wake';
/** A notification holds 8,000 bytes, and a topic is under 50. */
const TOPICS_PER_NOTICE = 150;
const GATHER_MS = 10;
const RECONNECT_MS = 1000;
/** A connection that only listens would never learn that it has gone silent. */
const PING_MS = 5000;

/**
 * Carries topics to the other processes over LISTEN and NOTIFY, on a connection of its own.
 * They are sent after commit and gathered, because NOTIFY inside a transaction serialises all commits.
 * A topic may be lost; whoever listens must also poll.
 */
export class Broadcast {
  private client: WatchedClient | undefined;
  private readonly outgoing = new Set<string>();
  private sending: Promise<void> | undefined;
  private reconnect: NodeJS.Timeout | undefined;
  private closed = false;
  private readonly url: string;
  private readonly log: Log;
  private readonly hear: (topic: string) => void;

  constructor(url: string, log: Log, hear: (topic: string) => void) {
    this.url = url;
    this.log = log;
    this.hear = hear;
  }

  async connect(): Promise<void> {
    const client = new WatchedClient({
      connectionString: this.url,
      application_name: 'nightdesk',
      pipeline: true,
    });
    client.on('error', (error) => this.log.debug({ reason: error.message }, 'The wake-up connection closed'));
    const ping = setInterval(() => this.client?.query('select').catch(() => {}), PING_MS).unref();
    client.once('end', () => {
      clearInterval(ping);
      this.client = undefined;
      if (!this.closed) this.reconnect = setTimeout(() => this.connect(), RECONNECT_MS);
    });
    try {
      await client.connect();
      const { rows } = await client.query('select pg_backend_pid() as pid');
      client.on('notification', ({ processId, payload = '' }) => {
        if (processId !== rows[0].pid) payload.split(' ').forEach(this.hear);
      });
      await client.query(`set synchronous_commit = off; listen ${CHANNEL}`);
      if (this.closed) await client.end();
      else this.client = client;
    } catch {
      await client.end();
    }
  }

  send(topic: string): void {
    this.outgoing.add(topic);
    this.sending ??= this.drain();
  }

  private async drain(): Promise<void> {
    while (this.outgoing.size > 0) {
      await new Promise((resolve) => setTimeout(resolve, GATHER_MS));
      const topics = [...this.outgoing];
      this.outgoing.clear();
      while (topics.length > 0) {
        const notice = topics.splice(0, TOPICS_PER_NOTICE).join(' ');
        await this.client?.query('select pg_notify($1, $2)', [CHANNEL, notice]).catch(() => {});
      }
    }
    this.sending = undefined;
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.reconnect);
    await this.sending;
    await this.client?.end();
  }
}
