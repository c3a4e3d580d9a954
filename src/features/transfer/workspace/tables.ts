// Every table is either kept in the JSON export or left out for a reason. A test fails on one that is neither.
import { type RawBuilder, type Selectable, sql } from 'kysely';
import { z } from 'zod';
import type { DB } from '../../../../db/types.ts';
import type { Caller } from '../../../core/caller.ts';
import type { Context } from '../../../core/context.ts';
import { foldCase } from '../../../core/text.ts';
import { seesPersonal, seesStandingAnswer, seesTask } from '../../../core/visibility.ts';
import { indexDecision } from '../../decisions/index.ts';
import { indexNotes, LONGEST_COPY } from '../../planner/index.ts';
import { columns, indexForSearch, indexTasks, numbered, wakeAgents } from '../../tasks/index.ts';
import type { Counter } from '../bulk.ts';
import * as shapes from './shapes.ts';

/**
 * Columns, types and references come from the schema, so `{}` is enough for most tables. A row is then exported
 * if its `person_id` is the caller's and the caller can see the rows that it hangs on.
 */
export interface Kept {
  /** Which rows the caller may export, and so import, in place of the rule about `person_id`. */
  sees?(caller: Caller, alias: string): RawBuilder<unknown>;
  /** An import may also add rows that `sees` then hides from the caller. */
  importsHidden?: true;
  /** Secrets, and what is worked out again. They take their defaults. */
  omit?: string[];
  /** Columns that are not in the file, and are worked out from each row of it. */
  derive?: Record<string, (row: never) => unknown>;
  /** The columns by which a row is known to be here already. By default, all. */
  same?: string[];
  /** The counter that gives its `number`. */
  counter?: Counter;
  /** What a column may hold, where its type and constraints do not say. Each JSON column needs this. */
  shape?: Record<string, z.ZodType>;
  /** Brings a row that an earlier release wrote up to date, in place. */
  upgrade?(row: never): void;
  /** Whether its columns agree with one another. */
  fits?(row: never): boolean;
  /** Where a row puts a name to something in plain text, which an import marks as imported. */
  signed?: (row: never) => [holder: Record<string, unknown> | null | undefined, field: string];
  /** Is given the new rows in batches, to index them or to announce them. */
  arrived?(ctx: Context, rows: never[]): void;
}

const ofTaskOrPerson = (caller: Caller, alias: string) =>
  sql`(${sql.raw(alias)}.task_id is not null or ${seesPersonal(caller, alias)})`;

type Row<Name extends keyof DB> = Selectable<DB[Name]>;

const titled: Kept = {
  same: ['title_key'],
  derive: { title_key: ({ title }: Row<'projects'>) => foldCase(title) },
  shape: { title: shapes.title, color: shapes.color },
};

/** A table comes after those that it hangs on. */
export const KEPT: { [Name in keyof DB]?: Kept } = {
  areas: titled,
  goals: titled,
  projects: titled,
  assignments: {},
  runs: {
    counter: 'run',
    omit: ['key_id', 'promised_usd'],
    same: ['agent_id', 'started_at'],
    shape: shapes.run,
  },
  tallies: {},
  tasks: {
    sees: seesTask,
    counter: 'task',
    same: ['uid'],
    omit: columns('exported', false),
    shape: shapes.task,
    upgrade(task: Partial<Row<'tasks'>>) {
      task.criteria &&= numbered(task.criteria);
    },
    signed: ({ proof }: Row<'tasks'>) => [proof, 'by'],
    arrived(ctx, tasks: Row<'tasks'>[]) {
      indexTasks(ctx, tasks);
      for (const task of tasks) if (task.for_agents) wakeAgents(ctx, task);
    },
  },
  spent_sources: {
    sees: (caller, alias) =>
      sql`(${sql.raw(alias)}.owner_id = ${caller.personId} or ${sql.raw(alias)}.project_id is not null)`,
    counter: 'task',
    same: ['source'],
  },
  dependencies: {},
  past_claims: {},
  comments: {
    omit: ['claim_id'],
    signed: (comment: Row<'comments'>) => [comment, 'author_name'],
    arrived: (ctx, comments: Row<'comments'>[]) =>
      indexForSearch(
        ctx,
        comments.map(({ id, task_id, body }) => ({ kind: 'comment', subject_id: id, task_id, body })),
      ),
  },
  decisions: {
    sees: ofTaskOrPerson,
    counter: 'decision',
    same: ['task_id', 'kind', 'created_at'],
    // Without its hash, an imported permission lets no call through.
    omit: ['call_hash'],
    shape: shapes.decision,
    fits: shapes.contentFitsKind,
    arrived(ctx, decisions: Row<'decisions'>[]) {
      for (const decision of decisions) {
        const answer = decision.status === 'answered' ? [decision.label ?? '', decision.note ?? ''] : [];
        indexDecision(ctx, decision as never, answer);
        if (decision.status === 'open') ctx.enqueue('deliver-decision', decision.id);
      }
    },
  },
  left_days: {},
  routines: { shape: shapes.weekly },
  frames: { shape: shapes.weekly },
  rituals: { same: ['label'], shape: { label: shapes.title } },
  streaks: { same: ['ritual_id', 'first_day'] },
  notes: { same: ['day', 'created_at'], arrived: indexNotes },
  // A feed arrives as a file of its last good copy, which is due at once to have its events laid out.
  calendars: {
    omit: ['url', 'username', 'password', 'digest', 'warnings', 'last_error', 'refreshed_at', 'refresh_at'],
    same: ['name'],
    shape: { name: shapes.title, copy: z.string().max(LONGEST_COPY) },
  },
  // An export of 0.1.0 holds colleagues' personal answers. They stay their authors', so no agent here gets them.
  standing_answers: {
    sees: seesStandingAnswer,
    importsHidden: true,
    same: ['project_id', 'question', 'answer'],
  },
  events: {
    // The history of the work. That of keys, people and settings stays with them.
    sees: (caller, alias) => {
      const e = sql.raw(alias);
      return sql`${ofTaskOrPerson(caller, alias)} and num_nonnulls(${e}.task_id, ${e}.decision_id, ${e}.run_id) > 0
        and ${e}.type not like 'workspace.%'`;
    },
    // `before` is what undo would write back.
    omit: ['position', 'call', 'before'],
    same: ['type', 'at'],
    derive: { imported: () => true },
    shape: shapes.event,
    fits: shapes.dataFitsType,
  },
};

const SECRET = 'It holds secrets, or hangs on what does.';
const PASSING = 'It is work in flight, or a passing count.';
const INSTALLATION = "It is the installation's, and no workspace's.";

export const LEFT_OUT: { [Name in keyof DB]?: string } = {
  workspaces: 'Its name and zone head the file. An import changes neither them nor the pause.',
  counters: 'They head the file, as `numbers`.',
  actors: 'Only their names travel, so that a file can speak for nobody here: see actors.ts.',
  people: "Accounts and roles never travel. The caller's settings head the file.",
  search_entries: 'It is worked out again.',
  calendar_events: 'They are worked out again.',
  calendar_times: 'They are worked out again.',
  keys: SECRET,
  task_keys: SECRET,
  calls: SECRET,
  sessions: SECRET,
  sign_in_links: SECRET,
  invitations: SECRET,
  oauth_records: SECRET,
  webhooks: SECRET,
  webhook_deliveries: SECRET,
  told_ready: SECRET,
  slack_links: SECRET,
  slack_codes: SECRET,
  deliveries: PASSING,
  runners: PASSING,
  worked_in: 'The first runner to work a task here says it again.',
  outbox: PASSING,
  feed_marks: PASSING,
  saved_replies: PASSING,
  rates: PASSING,
  access_versions: PASSING,
  attempts: PASSING,
  oauth_secrets: INSTALLATION,
  slack_connection: INSTALLATION,
  migrations: INSTALLATION,
};
