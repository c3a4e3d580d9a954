// Each column of `tasks`, declared once. A new column does not compile until it has a row here.
import { type Selectable, sql } from 'kysely';
import type { Tasks } from '../../../db/types.ts';

export type TaskRow = Selectable<Tasks>;

const [yes, no] = [true, false] as const;
/** Whoever makes a task must give it. */
const GIVEN = Symbol('given');
/** Nobody gives it: it takes the database's default, or `insertTasks` sets it. */
const AUTO = Symbol('auto');
/** A generated column, which cannot be written. */
const COMPUTED = Symbol('computed');

type Field<Value> = readonly [
  /** What a new task has, unless it is given another value. */
  newTask: Value | typeof GIVEN | typeof AUTO | typeof COMPUTED,
  /** `always` is read with every locked task, so it is on the hot path. `edit` is read by `withFields`. */
  loaded: 'always' | 'edit' | false,
  /** Read for `summaryView`, or for `briefView`. A `plain` one goes into the brief as it is, with no code. */
  shown: 'summary' | 'brief' | 'plain' | false,
  /** Its text is in the search index. */
  searched: boolean,
  /** Each instance of a repeating task gets it from its series. */
  copied: boolean,
  /** It is in the JSON export. */
  exported: boolean,
  /** Undo puts it back: by itself, or together with the other columns of this name. */
  undone: boolean | string,
];

// biome-ignore format: a table
const FIELDS = {
  // column                   new task       loaded    shown      searched  copied  exported  undone

  // Identity
  id:                        [GIVEN,         'always', 'summary', no,       no,     no,       no],
  workspace_id:              [AUTO,          no,       no,        no,       no,     no,       no],
  number:                    [GIVEN,         'always', 'summary', no,       no,     yes,      no],
  uid:                       [AUTO,          no,       no,        no,       no,     yes,      no],
  version:                   [AUTO,          'edit',   'summary', no,       no,     yes,      no],

  // What a person writes
  title:                     [GIVEN,         'edit',   'summary', yes,      yes,    yes,      yes],
  description:               [null,          'edit',   'plain',   yes,      yes,    yes,      yes],
  notes_for_agent:           [null,          'edit',   'plain',   yes,      yes,    yes,      yes],
  labels:                    [[],            'edit',   'summary', yes,      yes,    yes,      yes],
  references:                [[],            'edit',   'plain',   yes,      yes,    yes,      yes],
  criteria:                  [[],            'always', 'brief',   yes,      yes,    yes,      yes],
  highest_removed_criterion: [AUTO,          'edit',   no,        no,       no,     yes,      no],
  priority:                  [0,             'edit',   'summary', no,       yes,    yes,      yes],
  due_at:                    [null,          'edit',   'summary', no,       no,     yes,      'due date'],
  due_date:                  [null,          'edit',   'summary', no,       no,     yes,      'due date'],
  blocked_reason:            [null,          'always', 'summary', no,       yes,    yes,      'block'],
  blocked_by_agent:          [false,         'always', no,        no,       no,     yes,      'block'],

  // Where it came from
  source:                    [null,          'edit',   'plain',   no,       no,     yes,      no],
  requested_by:              [null,          no,       'plain',   no,       no,     yes,      no],
  return_to:                 [null,          no,       no,        no,       no,     no,       no],
  created_by:                [AUTO,          'edit',   no,        no,       no,     yes,      no],
  from_plan:                 [false,         no,       no,        no,       no,     yes,      no],

  // Where it belongs, and whose it is
  project_id:                [null,          'always', no,        no,       yes,    yes,      'parent or project'],
  parent_id:                 [null,          'always', no,        no,       no,     yes,      'parent or project'],
  plan_order:                [null,          no,       no,        no,       no,     yes,      no],
  owner_id:                  [GIVEN,         'always', no,        no,       yes,    yes,      yes],
  assignee_id:               [null,          'always', no,        no,       yes,    yes,      'assignee'],
  for_agents:                [false,         'always', 'summary', no,       yes,    yes,      'assignee'],
  guarded:                   [false,         'always', no,        no,       yes,    yes,      'assignee'],

  // Its gates and its status
  agent_ok:                  [false,         'always', 'summary', no,       yes,    yes,      yes],
  needs_plan:                [false,         'always', 'summary', no,       yes,    yes,      yes],
  status:                    ['not_started', 'always', 'summary', no,       no,     yes,      'status'],
  prior_status:              [AUTO,          'always', no,        no,       no,     yes,      'status'],
  plan_approved_at:          [AUTO,          'always', 'brief',   no,       no,     yes,      'status'],
  handed_back_id:            [AUTO,          'always', no,        no,       no,     yes,      'status'],
  strikes:                   [AUTO,          'always', no,        no,       no,     yes,      'status'],
  proof:                     [null,          'always', 'brief',   no,       no,     yes,      'status'],
  resume_note:               [AUTO,          'always', 'brief',   no,       no,     yes,      yes],

  // Its claim
  claim_id:                  [AUTO,          'always', no,        no,       no,     no,       no],
  holder_id:                 [AUTO,          'always', no,        no,       no,     no,       no],
  claim_run_id:              [AUTO,          'always', no,        no,       no,     no,       no],
  claim_key_id:              [AUTO,          no,       no,        no,       no,     no,       no],
  claim_night:               [AUTO,          'always', no,        no,       no,     no,       no],
  claimed_at:                [AUTO,          'always', no,        no,       no,     no,       no],
  lease_minutes:             [AUTO,          'always', no,        no,       no,     no,       no],
  lease_expires_at:          [AUTO,          'always', 'brief',   no,       no,     no,       no],

  // Kept up to date from other rows
  waiting:                   [false,         'always', 'summary', no,       no,     no,       no],
  has_dependents:            [false,         'always', no,        no,       no,     no,       no],
  has_subtasks:              [false,         'always', no,        no,       no,     no,       no],
  has_decisions:             [AUTO,          'always', no,        no,       no,     no,       no],

  // Computed by Postgres
  lane:                      [COMPUTED,      no,       no,        no,       no,     no,       no],
  queue_rank:                [COMPUTED,      no,       'summary', no,       no,     no,       no],
  claimable:                 [COMPUTED,      no,       no,        no,       no,     no,       no],
  planner:                   [COMPUTED,      no,       no,        no,       no,     no,       no],

  // Its place in a day
  day:                       [null,          'always', 'summary', no,       no,     yes,      'schedule'],
  day_order:                 [null,          'edit',   no,        no,       no,     yes,      'schedule'],
  start_minute:              [null,          'edit',   'summary', no,       yes,    yes,      'schedule'],
  duration_minutes:          [null,          'edit',   'summary', no,       yes,    yes,      'schedule'],
  all_day:                   [false,         'edit',   'summary', no,       yes,    yes,      'schedule'],
  bucket:                    [null,          'always', 'summary', no,       no,     yes,      'schedule'],
  repeat:                    [null,          'always', 'summary', no,       no,     yes,      'schedule'],
  not_before:                [null,          'always', no,        no,       no,     yes,      'schedule'],
  series_id:                 [null,          'edit',   no,        no,       no,     yes,      no],
  occurs_on:                 [null,          no,       no,        no,       no,     yes,      no],

  // Its dates
  created_at:                [AUTO,          no,       'brief',   no,       no,     yes,      no],
  updated_at:                [AUTO,          no,       no,        no,       no,     yes,      no],
  closed_at:                 [null,          'always', 'brief',   no,       no,     yes,      no],
  archived_at:               [null,          'always', no,        no,       no,     yes,      'archiving'],
  deleted_at:                [AUTO,          'always', no,        no,       no,     yes,      no],
} as const satisfies { [Column in keyof TaskRow]: Field<TaskRow[Column]> };

const QUESTIONS = {
  newTask: 0,
  loaded: 1,
  shown: 2,
  searched: 3,
  copied: 4,
  exported: 5,
  undone: 6,
} as const;

type Question = keyof typeof QUESTIONS;
type AnswerOf<
  Column extends keyof TaskRow,
  Asked extends Question,
> = (typeof FIELDS)[Column][(typeof QUESTIONS)[Asked]];

/** The columns whose answer to a question is one of `Answer`. */
export type Columns<Asked extends Question, Answer> = {
  [Column in keyof TaskRow]: AnswerOf<Column, Asked> extends Answer ? Column : never;
}[keyof TaskRow];

/** The same at run time, in the order of the table. */
export const columns = <Asked extends Question, Answer extends Field<never>[(typeof QUESTIONS)[Asked]]>(
  asked: Asked,
  ...answers: Answer[]
) =>
  Object.entries(FIELDS).flatMap(([column, field]) =>
    answers.includes(field[QUESTIONS[asked]] as Answer) ? (column as Columns<Asked, Answer>) : [],
  );

/** A select list of these columns of task `t`. */
export const selected = (names: readonly (keyof TaskRow)[]) =>
  sql.raw(names.map((name) => `t."${name}"`).join(', '));

export type GivenColumn = Columns<'newTask', typeof GIVEN>;
export type ComputedColumn = Columns<'newTask', typeof COMPUTED>;
/** The columns that a new task may be given. */
export type OptionalColumn = Exclude<keyof TaskRow, Columns<'newTask', symbol>>;

export const GIVEN_COLUMNS = columns('newTask', GIVEN);

export const DEFAULTS = Object.fromEntries(
  Object.entries(FIELDS).flatMap(([column, [value]]) => (typeof value === 'symbol' ? [] : [[column, value]])),
) as unknown as Pick<TaskRow, OptionalColumn>;

/** The name under which undo puts a column back, if it does. */
export function undoneAs(column: string): string | undefined {
  const undone = FIELDS[column as keyof TaskRow]?.[QUESTIONS.undone];
  return undone === true ? column.replaceAll('_', ' ') : undone || undefined;
}
