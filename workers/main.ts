import type { App } from '../src/app.ts';
import { type JobName, OUTBOX_TOPIC } from '../src/core/outbox.ts';
import { type JobQueue, openQueue } from '../src/platform/queues.ts';
import { ByWorkspace } from './by-workspace.ts';
import { deliverBulletin } from './deliver-bulletin.ts';
import { deliverDecision } from './deliver-decision.ts';
import { deliverWebhook } from './deliver-webhook.ts';
import { FEED_TOPIC, followFeed } from './follow-feed.ts';
import { type Job, type JobFactory, QUEUES } from './job.ts';
import { loop } from './loop.ts';
import { relay, work } from './outbox.ts';
import { publishHome } from './publish-home.ts';
import { refreshCalendar } from './refresh-calendar.ts';
import { sweep } from './sweep.ts';

const JOBS: JobFactory[] = [deliverDecision, deliverBulletin, publishHome, deliverWebhook, refreshCalendar];

/** How long jobs in flight get to finish when the process stops. What is cut short runs again. */
const GRACE_MS = 2000;

/** Starts the jobs, the relay that feeds them and the sweeper, and returns how to stop them. */
export async function startWorkers(app: App): Promise<() => Promise<void>> {
  const inFlight = new Set<Promise<void>>();
  const queues = new Map<string, JobQueue>();
  const stopping = new AbortController();
  const jobs = new Map<JobName, Job>();
  for (const make of JOBS) {
    const job = await make(app, stopping.signal);
    jobs.set(job.name, job);
  }
  for (const [name, concurrency] of Object.entries(QUEUES)) {
    const queue = await openQueue({
      name,
      concurrency,
      databaseUrl: app.database.url,
      redisUrl: app.settings.REDIS_URL,
      log: app.log,
      work(id) {
        const working = work(app, jobs, id).finally(() => inFlight.delete(working));
        inFlight.add(working);
        return working;
      },
    });
    queues.set(name, queue);
    if (queue.check) app.readiness.push(queue.check);
  }
  const [following, sweeping] = [new ByWorkspace(), new ByWorkspace()];
  const loops = [
    loop(app, { name: 'outbox relay', topics: [OUTBOX_TOPIC], everyMs: 1000 }, () =>
      relay(app, jobs, queues),
    ),
    loop(app, { name: 'webhook feed', topics: [FEED_TOPIC], everyMs: 500 }, () => followFeed(app, following)),
    loop(app, { name: 'sweeper', everyMs: 2000 }, () => sweep(app, sweeping)),
  ];
  return async () => {
    const cutShort = setTimeout(() => stopping.abort(), GRACE_MS);
    // Together, because closing a queue is what frees a relay that waits for it.
    await Promise.all([
      ...loops.map((stop) => stop()),
      ...[...queues.values()].map((queue) => queue.close()),
    ]);
    await Promise.allSettled([...inFlight, following.finished(), sweeping.finished()]);
    clearTimeout(cutShort);
  };
}
