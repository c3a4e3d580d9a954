// What Prometheus is told. Each label's values are names from the code, never a user's text.
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import type { App } from '../../app.ts';
import { readBacklog } from '../../features/controls/index.ts';
import { DatabaseDown } from '../../platform/postgres/outage.ts';

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5, 15, 60];

/** Begins to time this process's calls and jobs. */
export function startMetrics({ database, timings }: App) {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  const named = (name: string, help: string, ...labelNames: string[]) => ({
    name: `nightdesk_${name}`,
    help,
    labelNames,
    registers: [registry],
  });

  const calls = new Histogram({
    ...named('call_seconds', 'Calls and how long they took, waits included.', 'operation', 'outcome'),
    buckets: SECONDS,
  });
  const jobs = new Histogram({
    ...named('job_seconds', "Runs of the workers' jobs and how long they took.", 'job', 'outcome'),
    buckets: SECONDS,
  });
  timings.call = (operation, outcome, ms) => calls.observe({ operation, outcome }, ms / 1000);
  timings.job = (job, outcome, ms) => jobs.observe({ job, outcome }, ms / 1000);
  const deadlocks = new Counter(
    named('deadlocks_total', 'Transactions that Postgres ended to break a deadlock.'),
  );
  timings.deadlock = () => deadlocks.inc();

  const pool = new Gauge(
    named('pool_connections', 'Database connections, and calls waiting for one.', 'state'),
  );
  const up = new Gauge(named('database_up', 'Whether the database answered this scrape.'));
  const ready = new Gauge(named('ready_tasks', 'Tasks that an agent could claim, up to 10,001.'));
  const decisions = new Gauge(named('open_decisions', 'Decisions that wait for a person, up to 10,001.'));
  const depth = new Gauge(named('outbox_jobs', 'Jobs that have yet to finish.', 'job'));
  const age = new Gauge(named('outbox_oldest_seconds', 'The age of the oldest of them.', 'job'));

  return {
    type: registry.contentType,
    async scrape(): Promise<string> {
      for (const [state, count] of Object.entries(database.load)) pool.set({ state }, count);
      const backlog = await database.session(readBacklog).catch((error) => {
        if (!(error instanceof DatabaseDown)) throw error;
      });
      up.set(backlog ? 1 : 0);
      // In an outage these are unknown, which is not the same as none.
      ready.set(backlog?.ready ?? Number.NaN);
      decisions.set(backlog?.decisions ?? Number.NaN);
      depth.reset();
      age.reset();
      for (const { job, count, seconds } of backlog?.jobs ?? []) {
        depth.set({ job }, count);
        age.set({ job }, seconds);
      }
      return registry.metrics();
    },
  };
}
