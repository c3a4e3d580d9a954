import type { App } from '../src/app.ts';
import { OUTBOX_TOPIC } from '../src/core/outbox.ts';
import { type JobQueue, openQueue } from '../src/platform/queues.ts';
import { deliverDecision } from './deliver-decision.ts';
import { deliverWebhook } from './deliver-webhook.ts';
import { followFeed } from './follow-feed.ts';
import type { JobFactory } from './job.ts';
import { loop } from './loop.ts';
import { relay, work } from './outbox.ts';
import { sweep } from './sweep.ts';

const JOBS: JobFactory[] = [deliverDecision, deliverWebhook];

/** How long jobs in flight get to finish when the process stops. What is cut short runs again. */
const GRACE_MS = 2000;

/** Starts the jobs, the relay that feeds them and the sweeper, and returns how to stop them. */
export async function startWorkers(app: App): Promise<() => Promise<void>> {
  const inFlight = new Set<Promise<void>>();
  const queues = new Map<string, JobQueue>();
  const stopping = new AbortController();
  for (const make of JOBS) {
    const job = await make(app, stopping.signal);
    const queue = await openQueue({
      name: job.name,
      concurrency: job.concurrency,
      databaseUrl: app.database.url,
      redisUrl: app.settings.REDIS_URL,
      log: app.log,
      work(id) {
        const working = work(app, job, id).finally(() => inFlight.delete(working));
        inFlight.add(working);
        return working;
      },
    });
    queues.set(job.name, queue);
  }
  const loops = [
    loop(app, { name: 'outbox relay', topics: [OUTBOX_TOPIC], everyMs: 1000 }, () => relay(app, queues)),
    loop(app, { name: 'webhook feed', everyMs: 500 }, () => followFeed(app)),
    loop(app, { name: 'sweeper', everyMs: 2000 }, () => sweep(app)),
  ];
  return async () => {
    const cutShort = setTimeout(() => stopping.abort(), GRACE_MS);
    // Together, because closing a queue is what frees a relay that waits for it.
    await Promise.all([
      ...loops.map((stop) => stop()),
      ...[...queues.values()].map((queue) => queue.close()),
    ]);
    await Promise.allSettled(inFlight);
    clearTimeout(cutShort);
  };
}
