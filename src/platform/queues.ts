// BullMQ, on Redis when there is one and on Postgres otherwise. It carries ids only.
import {
  type BackendFactory,
  createPostgresBackend,
  createRedisBackend,
  type IQueueBackend,
  withBackend,
} from 'bullmq';
import { Redis } from 'ioredis';
import type { Log } from './log.ts';
import { JOBS_SCHEMA } from './postgres/migrate.ts';

export interface JobQueue {
  /** Hands ids to the workers. `ticket` tells offers apart: one that is still queued is not added twice. */
  offer(jobs: { id: number; ticket: string }[]): Promise<void>;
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

async function open<Backend extends IQueueBackend, Connection>(
  factory: BackendFactory<Backend, Connection>,
  connection: Connection,
  { name, concurrency, work, log }: QueueOptions,
): Promise<JobQueue> {
  const { Queue, Worker } = withBackend(factory);
  const queue = new Queue<{ id: number }>(name, { connection, prefix: 'nightdesk' });
  const worker = new Worker<{ id: number }>(name, (job) => work(job.data.id), {
    connection,
    prefix: 'nightdesk',
    concurrency,
  });
  const warn = (error: Error) => log.warn({ reason: error.message }, `The ${name} queue is in trouble`);
  queue.on('error', warn);
  worker.on('error', warn);
  // A Postgres worker that is made during an outage stays dead in silence, so its start is awaited.
  await worker.waitUntilReady();
  return {
    async offer(jobs) {
      // Retries belong to the outbox, so BullMQ keeps nothing.
      const opts = { removeOnComplete: true, removeOnFail: true };
      await queue.addBulk(
        jobs.map(({ id, ticket }) => ({ name, data: { id }, opts: { ...opts, jobId: ticket } })),
      );
    },
    async close() {
      await worker.close(true);
      await queue.close();
    },
  };
}

export async function openQueue(options: QueueOptions): Promise<JobQueue> {
  if (!options.redisUrl) {
    return open(
      createPostgresBackend,
      { connectionString: options.databaseUrl, schema: JOBS_SCHEMA, max: 3 },
      options,
    );
  }
  const redis = new Redis(options.redisUrl, { maxRetriesPerRequest: null });
  redis.on('error', (error) => options.log.debug({ reason: error.message }, 'Redis is out of reach'));
  const queue = await open(createRedisBackend, redis, options);
  return { offer: queue.offer, close: () => queue.close().finally(() => redis.disconnect()) };
}
