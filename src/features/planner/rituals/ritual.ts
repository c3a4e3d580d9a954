import { type RawBuilder, sql } from 'kysely';
import { compact, flag } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { addDays, type DayClock, daysBetween } from '../../../core/day-clock.ts';
import { Refusal } from '../../../core/errors.ts';
import { lock } from '../../../core/locks.ts';
import { foldCase, quote } from '../../../core/text.ts';
import { isAgent } from '../../people/index.ts';

export const MOST_ACTIVE = 12;

export interface Ritual {
  id: string;
  label: string;
  begun_on: string;
  archived_on: string | null;
}

/** A ritual with its runs of ticked days that touch some range, oldest first. */
export type Ticked = Ritual & {
  by_agent: boolean;
  best_streak: number;
  runs: [first: string, last: string][];
};

export const ACTIVE = sql`r.archived_on is null`;

/** It was kept on some day from `from` to `to`. */
export const keptIn = (from: string, to: string) =>
  sql`r.begun_on <= ${to} and (r.archived_on is null or r.archived_on > ${from})`;

export function readRituals({ db, caller }: Context, where: RawBuilder<unknown>, from: string, to: string) {
  // Runs never overlap, so no more of them touch a range than it has days.
  return db.rows(sql<Ticked>`
    select r.id, r.label, r.begun_on, r.archived_on, ${isAgent('r.created_by')} as by_agent,
      coalesce((select max(last_day - first_day) + 1 from streaks where ritual_id = r.id), 0) as best_streak,
      (select coalesce(json_agg(json_build_array(first_day, last_day)), '[]') from (
        select * from streaks where ritual_id = r.id and last_day >= ${from}::date - 1
        order by last_day limit ${to}::date - ${from}::date + 2) s) as runs
    from rituals r where r.person_id = ${caller.personId} and ${where} order by r.number`);
}

const runOn = ({ runs }: Ticked, date: string) => runs.find(([first, last]) => first <= date && date <= last);

export const isDone = (ritual: Ticked, date: string) => runOn(ritual, date) !== undefined;

/** The days in a row up to `date`. Today, not yet ticked, breaks nothing. */
export function streakOn(ritual: Ticked, date: string, today: string): number {
  const until = date < today ? date : isDone(ritual, today) ? today : addDays(today, -1);
  const run = runOn(ritual, until);
  return run ? daysBetween(run[0], until) + 1 : 0;
}

/** The rituals that meet `where`, as they stand on a date. */
export async function ritualsOn(ctx: Context, { today }: DayClock, date: string, where: RawBuilder<unknown>) {
  const last = date < today ? date : today;
  return (await readRituals(ctx, where, last, last)).map((ritual) =>
    compact({
      id: ritual.id,
      label: ritual.label,
      done: isDone(ritual, date),
      streak: streakOn(ritual, date, today),
      archived: flag(ritual.archived_on !== null),
      by_agent: flag(ritual.by_agent),
    }),
  );
}

export async function showRitual(ctx: Context, clock: DayClock, id: string, date = clock.today) {
  const [ritual] = await ritualsOn(ctx, clock, date, sql`r.id = ${id}`);
  return { ritual: ritual as NonNullable<typeof ritual>, date, timezone: clock.timezone };
}

/** All of the caller's rituals, the active first. They stay as they are until commit. */
export function lockRituals(ctx: Context): Promise<Ritual[]> {
  lock(ctx, 'day', ctx.caller.personId);
  return ctx.db.rows(sql<Ritual>`
    select id, label, begun_on, archived_on from rituals where person_id = ${ctx.caller.personId}
    order by archived_on desc nulls first, number`);
}

export const named = (rituals: Ritual[], name: string) =>
  rituals.find(({ id, label }) => [id, foldCase(label)].includes(foldCase(name)));

export async function lockRitual(ctx: Context, name: string): Promise<Ritual> {
  const ritual = named(await lockRituals(ctx), name);
  if (ritual) return ritual;
  throw new Refusal(
    'not_found',
    `There is no ritual ${quote(name)}. Add it first, or name one from list_rituals.`,
  );
}

export const isFull = (rituals: Ritual[]) =>
  rituals.filter(({ archived_on }) => !archived_on).length >= MOST_ACTIVE;

export function setArchived({ db }: Context, id: string, date: string | null): void {
  db.send(sql`update rituals set archived_on = ${date} where id = ${id}`);
}
