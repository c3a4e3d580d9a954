// Wires it all: the list of operations, the sweeps, and the pipeline's steps.
import { BULK_CALLS } from './core/operation.ts';
import { Pipeline } from './core/pipeline.ts';
import { accessOperations, authenticate } from './features/access/index.ts';
import { getActivity, placeEvents } from './features/activity/index.ts';
import { calendarOperations, refreshCalendars } from './features/calendars/index.ts';
import { CallLog, controlOperations, setPolicy, supervision } from './features/controls/index.ts';
import { dayOperations } from './features/day/index.ts';
import { decisionOperations, expireDecisions } from './features/decisions/index.ts';
import { goalOperations } from './features/goals/index.ts';
import { getHealth } from './features/health/index.ts';
import { noteOperations } from './features/notes/index.ts';
import { notificationOperations, notifyDue } from './features/notifications/index.ts';
import { peopleOperations } from './features/people/index.ts';
import { planningOperations } from './features/planning/index.ts';
import { listProjects } from './features/projects/index.ts';
import { abandonRuns, endWorkOfEndedKeys, expireClaims, queueOperations } from './features/queue/index.ts';
import { ritualOperations } from './features/rituals/index.ts';
import { runnerOperations } from './features/runners/index.ts';
import { runOperations } from './features/runs/index.ts';
import { beginDays, scheduleOperations } from './features/schedule/index.ts';
import { searchOperations } from './features/search/index.ts';
import { taskOperations } from './features/tasks/index.ts';
import { transferOperations } from './features/transfer/index.ts';
import { undo } from './features/undo/index.ts';
import { upkeepSweeps } from './features/upkeep/index.ts';
import { webhookOperations } from './features/webhooks/index.ts';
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
  ...planningOperations,
  ...decisionOperations,
  ...runOperations,
  ...runnerOperations,
  ...searchOperations,
  getActivity,
  undo,
  ...dayOperations,
  ...scheduleOperations,
  ...ritualOperations,
  ...noteOperations,
  ...calendarOperations,
  ...goalOperations,
  listProjects,
  ...accessOperations,
  ...peopleOperations,
  ...notificationOperations,
  ...webhookOperations,
  ...transferOperations,
  getHealth,
] as const;

export const OPERATIONS = [...WORK, ...controlOperations, setPolicy(WORK)] as const;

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
