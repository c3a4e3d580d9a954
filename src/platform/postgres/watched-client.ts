// A connection to Postgres on which nothing waits for ever.
//
// A slow statement, a frozen server and a network that drops packets all look the same from here: no reply.
// So when a reply is late, a new connection asks Postgres what the session is doing. If Postgres does not answer
// that either, or says that the session has nothing to do, the connection is closed and its statements fail.
import type { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';

const CONNECT_MS = 4000;
const TICK_MS = 500;
/** Silence is counted in ticks and not by the clock, so that a busy event loop is not taken for a silent server. */
const TICKS_UNTIL_ASKING = 2;
/** Time for a reply that was sent just before Postgres was asked. */
const IN_TRANSIT_MS = 500;
const CLOSE_MS = 1000;

/** How long one statement may run. Postgres enforces it, and the client too in case the session itself is stuck. */
export const STATEMENT_MS = { ordinary: 60_000, bulk: 600_000, maintenance: 3_600_000 };
const STATEMENT_GRACE_MS = 5000;

/** A process id alone may be another session's after a restart. */
const SESSION_ID = `pid || ' ' || extract(epoch from backend_start)`;

export class NoAnswer extends Error {
  constructor() {
    super('it does not answer');
  }
}

const watched = new Set<WatchedClient>();
/** The addresses at which Postgres is being asked. */
const asking = new Set<string | undefined>();
setInterval(tick, TICK_MS).unref();

interface WatchedConfig extends pg.ClientConfig {
  statementMs?: number;
}

export class WatchedClient extends pg.Client {
  /** pg keeps this false while a statement awaits its reply. */
  declare readonly readyForQuery: boolean;
  readonly url: string | undefined;
  sessionId: string | undefined;
  /** For how many ticks a statement has been waiting with no byte sent or received. */
  silentTicks = 0;
  private bytes = 0;
  private readonly statementMs: number;

  constructor({ statementMs = STATEMENT_MS.ordinary, ...config }: WatchedConfig = {}) {
    super({ keepAlive: true, keepAliveInitialDelayMillis: 10_000, ...config });
    this.url = config.connectionString;
    this.statementMs = statementMs;
    // Its statements fail with the same error, so there need be no other listener.
    this.on('error', () => {});
  }

  override connect(): Promise<this>;
  override connect(callback: (error: Error) => void): void;
  override connect(callback?: (error: Error) => void) {
    const opened = this.open();
    if (!callback) return opened;
    return void opened.then(() => callback(undefined as never), callback);
  }

  private async open(): Promise<this> {
    using _deadline = setTimeout(() => this.drop(), CONNECT_MS);
    await super.connect();
    const { rows } = await this.query(
      `select ${SESSION_ID} as id from pg_stat_get_activity(pg_backend_pid())`,
    ).catch((error) => this.end().then(() => Promise.reject(error)));
    this.sessionId = rows[0].id;
    watched.add(this.once('end', () => watched.delete(this)));
    return this;
  }

  override end(): Promise<void>;
  override end(callback: (error: Error) => void): void;
  override end(callback?: (error: Error) => void) {
    // pg waits for the server to close its side, which a frozen one never does.
    const deadline = setTimeout(() => this.connection.stream.destroy(), CLOSE_MS).unref();
    this.once('end', () => clearTimeout(deadline));
    return callback ? super.end(callback) : super.end();
  }

  drop(): void {
    this.connection.stream.destroy(new NoAnswer());
  }

  /** Whether nothing has come since the last tick, though a reply is due. A COPY's reader may have paused the stream. */
  get isSilent(): boolean {
    return !this.readyForQuery && this.bytes === this.bytesSoFar && !this.connection.stream.isPaused();
  }

  get bytesSoFar(): number {
    const { bytesRead, bytesWritten } = this.connection.stream as Socket;
    return bytesRead + bytesWritten;
  }

  tick(): void {
    this.silentTicks = this.isSilent ? this.silentTicks + 1 : 0;
    this.bytes = this.bytesSoFar;
    if (this.silentTicks * TICK_MS > this.statementMs + STATEMENT_GRACE_MS) this.drop();
  }
}

const isLate = (client: WatchedClient) => client.silentTicks >= TICKS_UNTIL_ASKING && client.isSilent;

function tick(): void {
  for (const client of watched) client.tick();
  for (const [url, late] of Map.groupBy(watched.values().filter(isLate), (client) => client.url)) {
    if (asking.has(url)) continue;
    asking.add(url);
    askAbout(late, url).finally(() => asking.delete(url));
  }
}

/** Drops the connections, and the idle ones to the same server, each of which would cost a call the same wait. */
function dropWithIdle(lost: WatchedClient[], url: string | undefined): void {
  if (lost.length === 0) return;
  const idle = watched
    .values()
    .filter((other) => other.url === url && other.readyForQuery && other.getTransactionStatus() === 'I');
  for (const client of [...lost, ...idle]) client.drop();
}

async function askAbout(late: WatchedClient[], url: string | undefined): Promise<void> {
  const bytesBefore = new Map(late.map((client) => [client, client.bytesSoFar]));
  const heardNothing = (client: WatchedClient) => client.bytesSoFar === bytesBefore.get(client);
  const probe = new pg.Client({ connectionString: url, application_name: 'nightdesk' }).on('error', () => {});
  using _deadline = setTimeout(() => probe.connection.stream.destroy(new NoAnswer()), CONNECT_MS).unref();
  try {
    await probe.connect();
    const { rows } = await probe.query(`
      select ${SESSION_ID} as id from pg_stat_activity
      where state not like 'idle%' and wait_event is distinct from 'ClientWrite'`);
    await sleep(IN_TRANSIT_MS, undefined, { ref: false });
    const lost = late.filter(
      (client) => heardNothing(client) && !rows.some(({ id }) => id === client.sessionId),
    );
    dropWithIdle(lost, url);
    // Postgres does not know that they are lost, and would keep their locks.
    await probe.query(
      `select pg_terminate_backend(pid) from pg_stat_activity where ${SESSION_ID} = any($1)`,
      [lost.map(({ sessionId }) => sessionId)],
    );
  } catch (error) {
    // A refusal, such as "too many connections", is an answer: the statements may only be slow.
    if (error instanceof pg.DatabaseError) return;
    dropWithIdle(
      [...watched].filter((client) => client.url === url && isLate(client)),
      url,
    );
  } finally {
    await probe.end();
  }
}
