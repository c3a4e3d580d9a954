// What keeps each table from growing for ever. A new table must be entered here, or the types and a test fail.
import { type RawBuilder, sql } from 'kysely';
import type { DB } from '../../../../db/types.ts';
import { KEEP_REPLIES_DAYS } from '../../../core/idempotency.ts';
import { KEEP_DELIVERIES_DAYS } from '../../notifications/index.ts';

export const KEEP_CHANGES_DAYS = 400;
const KEEP_CALLS_DAYS = 90;
/** The most rows that one statement of the sweeper drops. */
export const BATCH = 2000;

export const daysAgo = (days: number) => sql`now() - make_interval(days => ${sql.lit(days)})`;

interface Expiry {
  /** The rows that go. An index must find them. */
  expired: RawBuilder<unknown>;
  /** A statement that learns from the rows, as `gone`, before they do. */
  note?: RawBuilder<unknown>;
}

const WORK = 'It is what people made or chose, and stays until they remove it.';
const WITH_TASK = "It is part of a task's record, and goes when the task leaves the trash.";
const NAMED = 'History names it, so it outlasts its removal. Only people add to it.';
const REPORTS = 'Reports and past spending are read from it. It gains a row or so for each run.';
const onePer = (owner: string) => `It has at most one row for each ${owner}.`;

/** Each table's rows either expire, or have their bound or the reason that they are kept. */
export const RETENTION: Record<keyof DB, Expiry | string> = {
  calls: {
    expired: sql`at < ${daysAgo(KEEP_CALLS_DAYS)}`,
    note: sql`update people p set calls_forgotten = greatest(calls_forgotten, last.id)
      from (select person_id, max(id) as id from gone group by person_id) last where p.id = last.person_id`,
  },
  saved_replies: { expired: sql`created_at < ${daysAgo(KEEP_REPLIES_DAYS)}` },
  // A message is retried for its first day.
  webhook_deliveries: {
    expired: sql`state <> 'pending' and retry_until < ${daysAgo(KEEP_DELIVERIES_DAYS - 1)}`,
  },
  oauth_records: { expired: sql`expires_at <= now()` },

  events: `A change goes after ${KEEP_CHANGES_DAYS} days: see trim-feed.ts.`,
  feed_marks: 'It gains at most a row a day for each workspace, which goes with the changes that it marks.',
  tasks: `${WORK} Then see empty-trash.ts.`,
  outbox: 'A row goes when its job has finished.',
  deliveries: "A decision's goes with it, and a bulletin's a month after it has ended.",
  attempts: 'Each new attempt drops some that have expired.',
  sessions: "A sign-in drops the person's expired ones.",
  invitations: "A new one drops the workspace's expired ones.",
  runners: 'A check-in drops all but the most recent.',
  calendar_events: 'Each refresh replaces them, within a fixed window.',
  calendar_times: 'They go with their event.',
  search_entries: 'Each goes with what it indexes.',
  spent_sources: 'A source makes one task for ever, so this outlasts the task.',
  decisions: `${WITH_TASK} One with no task is kept for its answer.`,
  comments: WITH_TASK,
  dependencies: WITH_TASK,
  left_days: WITH_TASK,
  past_claims: WITH_TASK,
  runs: REPORTS,
  tallies: REPORTS,
  workspaces: NAMED,
  actors: NAMED,
  people: NAMED,
  keys: NAMED,

  areas: WORK,
  assignments: WORK,
  calendars: WORK,
  frames: WORK,
  goals: WORK,
  notes: WORK,
  projects: WORK,
  rituals: WORK,
  routines: WORK,
  standing_answers: WORK,
  streaks: WORK,
  webhooks: WORK,

  access_versions: onePer('key, person and workspace'),
  counters: onePer('workspace and kind of number'),
  migrations: onePer('migration'),
  oauth_secrets: onePer('installation'),
  rates: onePer('key'),
  sign_in_links: onePer('person'),
  slack_codes: onePer('person'),
  slack_connection: onePer('token'),
  slack_links: onePer('person'),
  task_keys: onePer('task'),
  told_ready: onePer('webhook and ready task'),
  worked_in: onePer('project and task'),
};
