import { type RawBuilder, sql } from 'kysely';
import type { Caps, Report } from '../../../db/shapes.ts';
import type { Context } from '../../core/context.ts';
import { nightBudget } from '../people/index.ts';
import type { Person } from './night.ts';
import type { Run } from './run.ts';

export type Cap = keyof Caps;
type Spent = Report['spent'];
type Measure = keyof Spent | 'open_questions';

/** Tasks come last: any other cap stops all claims, and that one only stops new tasks. */
const MEASURES: Measure[] = ['minutes', 'cost_usd', 'tokens', 'open_questions', 'tasks'];

export interface Budget {
  /** `null` where there is no cap. */
  remaining: Record<Measure, number | null>;
  spent: Spent;
  /** The cap that has been reached, if one has. */
  cap?: Cap;
}

export function capsOf({ settings }: Person, night: string): Caps {
  return { ...nightBudget(settings), ...(settings.raised?.night === night && settings.raised.caps) };
}

export function isCapped(person: Person, night: string, run?: Pick<Run, 'caps'>): boolean {
  return [...Object.values(capsOf(person, night)), ...Object.values(run?.caps ?? {})].some(
    (cap) => cap !== null,
  );
}

/** What the matching tallies add up to, with the time so far of the matching live claims. */
function spending(personId: RawBuilder<unknown>, tallies: RawBuilder<unknown>, claims: RawBuilder<unknown>) {
  return sql<Spent>`(
    select json_build_object('tasks', coalesce(sum(tasks), 0), 'cost_usd', sum(cost_usd), 'tokens', sum(tokens),
      'minutes', (coalesce(sum(seconds), 0) + (
        select coalesce(sum(extract(epoch from least(clock_timestamp(), t.lease_expires_at) - t.claimed_at)), 0)
        from actors a join tasks t on t.holder_id = a.id where a.person_id = ${personId} and ${claims})) / 60)
    from tallies where ${tallies})`;
}

/** What a run has spent, given expressions for its id and its person. */
export const spentByRun = (id: RawBuilder<unknown>, personId: RawBuilder<unknown>) =>
  spending(personId, sql`run_id = ${id}`, sql`t.claim_run_id = ${id}`);

const round = (value: number, digits: number) => Number(value.toFixed(digits));

export const spentView = ({ tasks, minutes, cost_usd, tokens }: Spent): Spent => ({
  tasks,
  minutes: round(minutes, 1),
  cost_usd,
  tokens,
});

/** Where the night stands: the person's caps against the night, and a run's own caps against the run. */
export async function readBudget(ctx: Context, person: Person, night: string, run?: Run): Promise<Budget> {
  const id = sql`${person.personId}`;
  const ownCaps = run && Object.keys(run.caps).length > 0;
  const row = await ctx.db.row(sql<{ night: Spent; run: Spent | null; open_questions: number }>`
    select ${spending(id, sql`person_id = ${id} and night = ${night}`, sql`t.claim_night = ${night}`)} as night,
      ${ownCaps ? spentByRun(sql`${run.id}`, id) : sql`null`} as run,
      (select count(*) from actors a join decisions d on d.asked_by = a.id
        where a.person_id = ${id} and d.status = 'open' and d.kind = 'question' and d.blocking) as open_questions`);

  const limits: [Partial<Caps>, Spent | null][] = [
    [capsOf(person, night), row.night],
    [run?.caps ?? {}, row.run],
  ];
  const left = (measure: Measure) => {
    const gaps = limits.map(([caps, spent]) => {
      const used = measure === 'open_questions' ? row.open_questions : (spent?.[measure] ?? 0);
      return (caps[`max_${measure}`] ?? Number.POSITIVE_INFINITY) - used;
    });
    return Math.max(0, Math.min(...gaps));
  };
  const shown = (measure: Measure, digits = 0) =>
    Number.isFinite(left(measure)) ? round(left(measure), digits) : null;
  const reached = MEASURES.find((measure) => left(measure) === 0);
  return {
    remaining: {
      tasks: shown('tasks'),
      minutes: shown('minutes', 1),
      cost_usd: shown('cost_usd', 4),
      tokens: shown('tokens'),
      open_questions: shown('open_questions'),
    },
    spent: spentView(row.night),
    cap: reached && `max_${reached}`,
  };
}

/** Whether the task in `column` has already been counted towards the person's night. */
export const countedTonight = (column: RawBuilder<unknown>, { personId }: Person, night: string) =>
  sql<boolean>`exists (
    select from past_claims c where c.task_id = ${column} and c.night = ${night}
      and (select person_id from actors where id = c.agent_id) = ${personId} offset 0)`;

/** The cap on tasks refuses only new ones: a task that has been counted tonight may resume. */
export const sparesCounted = (cap: Cap | undefined) => cap === 'max_tasks';

/** A cap is reached that stops every task, also those that are under way. */
export const stopsAll = (cap: Cap | undefined) => cap !== undefined && !sparesCounted(cap);

/** The database's time, for a call that has locked no task to learn it from. */
export async function databaseNow({ db }: Context): Promise<Date> {
  return (await db.row(sql<{ now: Date }>`select clock_timestamp() as now`)).now;
}
