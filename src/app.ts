// Wires it all: the list of operations, the sweeps, and the pipeline's steps.
import { BULK_CALLS } from './core/operation.ts';
import { Pipeline } from './core/pipeline.ts';

import { CallLog, supervision } from './features/controls/index.ts';
import { controlOperations, placeEvents, setPolicy, upkeepSweeps } from './features/controls/operations.ts';
import { decisionOperations, expireDecisions } from './features/decisions/operations.ts';
import { notificationOperations, notifyDue } from './features/notifications/operations.ts';
import { authenticate } from './features/people/index.ts';
import { peopleOperations } from './features/people/operations.ts';
import { beginDays, plannerOperations, refreshCalendars } from './features/planner/operations.ts';
import { endWorkOfEndedKeys, expireClaims, queueOperations } from './features/queue/operations.ts';
import { abandonRuns, runOperations } from './features/runs/operations.ts';
import { taskOperations } from './features/tasks/operations.ts';
import { transferOperations } from './features/transfer/operations.ts';
import type { Log } from './platform/log.ts';
import { clusterDiskIsFull } from './platform/postgres/cluster.ts';
import { Database } from './platform/postgres/database.ts';
import { checkWritable } from './platform/postgres/ready.ts';
import { publicUrl, type Settings } from './platform/settings.ts';
import { Signals } from './platform/signals.ts';
import type { Timings } from './platform/timings.ts';

const WORK = [
  ...queueOperations,
  ...taskOperations,
  ...decisionOperations,
  ...runOperations,
  ...plannerOperations,
  ...peopleOperations,
  ...notificationOperations,
  ...transferOperations,
  ...controlOperations,
] as const;

export const OPERATIONS = [...WORK, setPolicy(WORK)] as const;

const SWEEPS = [
  expireClaims,
  expireDecisions,
  abandonRuns,
  endWorkOfEndedKeys,
  beginDays,
  notifyDue,
  refreshCalendars,
  placeEvents,
  ...upkeepSweeps,
];

/** What the adapters and workers of one process share. */
export function createApp(settings: Settings, databaseUrl: string, log: Log) {
  const url = publicUrl(settings);
  const diskIsFull = () => !settings.DATABASE_URL && clusterDiskIsFull(settings.NIGHTDESK_HOME);
  const database = new Database(databaseUrl, settings.DATABASE_POOL_SIZE, log, { diskIsFull });
  const bulkDatabase = new Database(databaseUrl, BULK_CALLS, log, { work: 'bulk', diskIsFull });
  const signals = new Signals(databaseUrl, log);
  const calls = new CallLog(database, log);
  const timings: Timings = {};
  const pipeline = new Pipeline({
    operations: OPERATIONS,
    authenticate,
    supervision: supervision(database, calls),
    database,
    bulkDatabase,
    signals,
    timings,
    log,
    url,
    vault: settings.NIGHTDESK_VAULT
      ? { path: settings.NIGHTDESK_VAULT, email: settings.NIGHTDESK_VAULT_PERSON }
      : undefined,
  });
  /** Each fails, with the cause, while something that this process needs is out of order. */
  const readiness = [() => checkWritable(database)];
  return {
    settings,
    url,
    log,
    database,
    bulkDatabase,
    readiness,
    signals,
    calls,
    timings,
    pipeline,
    sweeps: SWEEPS,
  };
}

export type App = ReturnType<typeof createApp>;
