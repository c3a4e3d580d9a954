// Carries outbox rows through the queue to their jobs. A row closes only when its job has finished.
import type { App } from '../src/app.ts';
import {
  finish,
  type JobName,
  LEASE_SECONDS,
  lease,
  OUTBOX_TOPIC,
  postpone,
  renew,
  takeOffers,
} from '../src/core/outbox.ts';
import type { JobQueue } from '../src/platform/queues.ts';
import { type Job, PutOff, RetryAfter } from './job.ts';

type Jobs = Map<JobName, Job>;

/** Hands due rows to their queues. A job that ends wakes this again, since its workspace then has room for another. */
export async function relay({ database }: App, jobs: Jobs, queues: Map<string, JobQueue>): Promise<boolean> {
  const offers = await database.session((db) => takeOffers(db, [...jobs.values()]));
  for (const [name, queue] of queues) {
    const own = offers.filter(({ job }) => jobs.get(job)?.queue === name);
    if (own.length > 0) await queue.offer(own);
  }
  return false;
}

/** Works one row. The queue may deliver an id twice or late; the row's lease makes that harmless. */
export async function work({ database, signals, timings, log }: App, jobs: Jobs, id: number): Promise<void> {
  const held = await database.session((db) => lease(db, id));
  const job = held && jobs.get(held.job);
  if (!held || !job) return;
  const heartbeat = setInterval(
    () => database.session((db) => renew(db, held)).catch(() => {}),
    (LEASE_SECONDS * 1000) / 3,
  );
  const workspace = { workspaceId: held.workspace_id };
  const started = performance.now();
  let outcome = 'ok';
  try {
    await job.run({ ...workspace, id: held.subject_id });
    await database.session((db) => finish(db, held, job.restSeconds), workspace);
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    const seconds = error instanceof RetryAfter ? error.seconds : undefined;
    outcome = error instanceof PutOff ? 'put_off' : 'failed';
    log[error instanceof PutOff ? 'debug' : 'warn'](
      { job: job.name, subject: held.subject_id, reason, seconds },
      'A job failed, and will be tried again',
    );
    await database.session((db) => postpone(db, held, reason, seconds), workspace);
  } finally {
    clearInterval(heartbeat);
    signals.wakeHere(OUTBOX_TOPIC);
    timings.job?.(job.name, outcome, performance.now() - started);
  }
}
