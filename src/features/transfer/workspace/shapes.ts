// What columns may hold, so that an edited file cannot break the pages of those who see its rows.
// Objects are loose: a field that is not named here passes as it is.
import { z } from 'zod';
import { type DecisionKind, WEEKDAYS } from '../../../../db/shapes.ts';
import { LIMITS, list } from '../../../core/fields.ts';
import { timeOfDay, timezone } from '../../../core/local-time.ts';
import { COLORS } from '../../../core/words.ts';
import { isRule } from '../../planner/index.ts';
import { STATUSES } from '../../tasks/index.ts';

/** With room to spare, since a merge or a joined comment can take a text past what one call may send. */
export const text = z.string().max(4 * LIMITS.document);
const texts = z.array(text);
const maybe = text.nullish();
const criteria = list(
  z.looseObject({ n: z.int().min(1).max(1e8).optional(), text, met: z.boolean(), evidence: maybe }),
).refine(
  (list) => new Set(list.map(({ n }, index) => n ?? index + 1)).size === list.length,
  'Two have one number',
);
const checks = z.array(z.looseObject({ name: text, passed: z.boolean() }));
const caps = z.record(z.string(), z.number().min(0).nullable());
const hours = z.object({ start: timeOfDay(), end: timeOfDay() });
const via = z.enum(['web', 'cli', 'slack', 'mcp', 'api', 'system']);

export const title = z.string().min(1).max(LIMITS.title);

export const color = z.enum(COLORS);

export const settings = z
  .looseObject({
    timezone: timezone(),
    night_hours: hours,
    quiet_hours: hours,
    morning_brief: timeOfDay().nullable(),
    day_starts_at: timeOfDay(),
    week_starts_on: z.enum(WEEKDAYS),
    bucket_lists: z.array(title).length(2),
    night_budget: caps,
    raised: z.object({ night: z.iso.date(), caps }),
  })
  .partial();

export const task = {
  title,
  status: z.enum(STATUSES),
  prior_status: z.enum(STATUSES),
  priority: z.int().min(0).max(3),
  repeat: z.string().max(LIMITS.title).refine(isRule),
  criteria,
  highest_removed_criterion: z.int().min(0).max(1e8),
  proof: z.looseObject({
    by: text,
    summary: maybe,
    links: texts.optional(),
    base: maybe,
    checks: checks.optional(),
  }),
};

const time = z.iso.time({ precision: -1 });

export const weekly = { title, days: z.array(z.enum(WEEKDAYS)), start_time: time, end_time: time };

const CONTENTS: Record<DecisionKind, z.ZodType> = {
  question: z.looseObject({
    question: text,
    recommendation: text,
    reasoning: text,
    options: z.array(z.looseObject({ id: text, label: text, consequence: maybe })).optional(),
  }),
  plan: z.looseObject({ plan: text, steps: list(title).optional() }),
  completion: z.looseObject({
    summary: text,
    unmet: texts.optional(),
    links: texts.optional(),
    base: maybe,
    checks: checks.optional(),
    criteria: criteria.optional(),
  }),
  permission: z.looseObject({ tool: text, arguments: z.looseObject({}) }),
  proposal: z.looseObject({
    description: maybe,
    notes_for_agent: maybe,
    acceptance_criteria: texts.optional(),
    assignee: maybe,
    source: maybe,
    requested_by: maybe,
    run: maybe,
  }),
};

export const decision = { closed_via: via, content: z.looseObject({}) };

export const contentFitsKind = ({ kind, content }: { kind: DecisionKind; content: unknown }) =>
  Object.hasOwn(CONTENTS, kind) && CONTENTS[kind].safeParse(content).success;

const lines = z.array(z.looseObject({ ref: text, title: text, decision: maybe, note: maybe }));

export const run = {
  caps,
  report: z.looseObject({
    ...Object.fromEntries(
      ['finished', 'in_review', 'parked', 'declined', 'unfinished'].map((name) => [name, lines]),
    ),
    stopped: text,
    summary: maybe,
    counts: caps,
    spent: caps,
  }),
};

export const event = {
  via,
  type: z.string().regex(/^[a-z_]+\.[a-z_]+$/),
  data: z.looseObject({ name: maybe, title: maybe, kind: maybe, status: maybe }),
};

/** Some changes are put into words from a list in their data. */
export function dataFitsType({ type, data }: { type: string; data?: Record<string, unknown> }): boolean {
  const field = { 'task.updated': 'fields', 'task.undone': 'fields', 'task.checked': 'criteria' }[type];
  return !field || Array.isArray(data?.[field]);
}
