// BullMQ, on Redis when there is one and on Postgres otherwise. It carries ids only.
import { createHash } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import {
  type BackendFactory,
  createPostgresBackend,
  createRedisBackend,
  type IQueueBackend,
  withBackend,
} from 'bullmq';
import type { Log } from './log.ts';
import { JOBS_SCHEMA } from './postgres/migrate.ts';
import { WatchedClient } from './postgres/watched-client.ts';
import { checkRedis, connectToRedis } from './redis.ts';

export interface JobQueue {
  /**
   * Hands ids to the workers. `ticket` tells offers apart: one that is still queued is not added twice.
   * While Redis is away, this waits for it, or for `close`. An offer that fails is left for the outbox to repeat.
   */
  offer(jobs: { id: number; ticket: string }[]): Promise<void>;
  /** Fails with the cause while Redis is out of order. A queue on Postgres has no check of its own. */
  check?(): Promise<void>;
  close(): Promise<void>;
}

export interface QueueOptions {
  name: string;
  concurrency: number;
  work(id: number): Promise<void>;
  databaseUrl: string;
  redisUrl: string | undefined;
  log: Log;
}

/** BullMQ's defaults would leave a dead worker's job for a minute, and rest 15 seconds after an outage. */
const RECOVERY = { lockDuration: 10_000, stalledInterval: 5000, runRetryDelay: 1000 };
/** How long an idle worker waits for a wake-up before it looks for itself. Redis is silent meanwhile, and may be for 4 s. */
const IDLE = { drainDelay: 2 };
/** BullMQ makes the connection on which it listens by itself, so that one gets plain deadlines. */
const LISTENER_DEADLINES = { connectionTimeoutMillis: 10_000, query_timeout: 10_000 };
/** BullMQ takes its leave of Redis, and would wait for ever for one that is away. */
const CLOSE_MS = 1000;
/** Nothing reads BullMQ's own events, of which it would keep 10,000. */
const NO_HISTORY = { events: { maxLen: 10 } };
const WARN_EVERY_MS = 60_000;

/** An outage raises errors many times a second. */
function warner({ name, log }: QueueOptions) {
  let quietUntil = 0;
  return (error: NodeJS.ErrnoException) => {
    if (performance.now() < quietUntil) return;
    quietUntil = performance.now() + WARN_EVERY_MS;
    log.warn({ reason: error.message || error.code }, `The ${name} queue is in trouble, and its jobs wait`);
  };
}

function open<Backend extends IQueueBackend, Connection>(
  factory: BackendFactory<Backend, Connection>,
  connection: Connection,
  { name, concurrency, work, databaseUrl }: QueueOptions,
  warn: (error: Error) => void,
): JobQueue & { ready(): Promise<unknown> } {
  // Ids mean something in one database only, so installs that share a Redis must not take each other's.
  const prefix = `nightdesk-${createHash('sha256').update(databaseUrl).digest('hex').slice(0, 8)}`;
  const { Queue, Worker } = withBackend(factory);
  const queue = new Queue<{ id: number }>(name, { connection, prefix, streams: NO_HISTORY });
  const worker = new Worker<{ id: number }>(name, (job) => work(job.data.id), {
    connection,
    prefix,
    concurrency,
    ...RECOVERY,
    ...IDLE,
  });
  queue.on('error', warn);
  worker.on('error', warn);
  const waiting = new Set<() => void>();
  let closing = false;
  return {
    ready: () => Promise.all([queue.waitUntilReady(), worker.waitUntilReady()]),
    offer: (jobs) =>
      new Promise<void>((resolve) => {
        if (closing) return resolve();
        waiting.add(resolve);
        // Retries belong to the outbox, so BullMQ keeps nothing.
        const opts = { removeOnComplete: true, removeOnFail: true };
        queue
          .addBulk(jobs.map(({ id, ticket }) => ({ name, data: { id }, opts: { ...opts, jobId: ticket } })))
          .catch(warn)
          .then(() => resolve())
          .finally(() => waiting.delete(resolve));
      }),
    async close() {
      closing = true;
      for (const giveUp of waiting) giveUp();
      const closed = Promise.allSettled([worker.close(true), queue.close()]);
      await Promise.race([closed, setTimeout(CLOSE_MS, undefined, { ref: false })]);
    },
  };
}

async function onPostgres(options: QueueOptions): Promise<JobQueue> {
  const connection = {
    connectionString: options.databaseUrl,
    schema: JOBS_SCHEMA,
    max: 3,
    Client: WatchedClient,
    ...LISTENER_DEADLINES,
  };
  const queue = open(createPostgresBackend, connection, options, warner(options));
  // A queue that is made during an outage stays dead in silence, so its start is awaited.
  await queue.ready().catch(async (error) => {
    await queue.close();
    throw error;
  });
  return queue;
}

/** Does not wait for Redis: all but the jobs works without it. */
function onRedis(url: string, options: QueueOptions): JobQueue {
  const warn = warner(options);
  const redis = connectToRedis(url).setMaxListeners(0).on('error', warn);
  const queue = open(createRedisBackend, redis, options, warn);
  return {
    offer: queue.offer,
    check: () => checkRedis(redis),
    close: () => queue.close().finally(() => redis.disconnect()),
  };
}

export async function openQueue(options: QueueOptions): Promise<JobQueue> {
  return options.redisUrl ? onRedis(options.redisUrl, options) : onPostgres(options);
}
