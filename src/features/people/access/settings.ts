import { sql } from 'kysely';
import { z } from 'zod';
import type { Caps, StoredSettings } from '../../../../db/shapes.ts';
import type { Context } from '../../../core/context.ts';
import { dayStartsAt } from '../../../core/day-clock.ts';

const DEFAULT_BUDGET: Caps = {
  max_tasks: 25,
  max_minutes: 480,
  max_cost_usd: 25,
  max_tokens: null,
  max_open_questions: 10,
};

export const nightBudget = (settings: StoredSettings): Caps => ({
  ...DEFAULT_BUDGET,
  ...settings.night_budget,
});

export const nightHours = (settings: StoredSettings) =>
  settings.night_hours ?? { start: '22:00', end: '07:00' };

export const morningBrief = ({ morning_brief = '08:00' }: StoredSettings) => morning_brief;

export const weekStartsOn = ({ week_starts_on = 'monday' }: StoredSettings) => week_starts_on;

export const bucketLists = ({ bucket_lists = ['Soon', 'Someday'] }: StoredSettings) => bucket_lists;

/** The five caps as arguments, each wrapped by `as`. */
export function capArguments<Cap extends z.ZodType>(as: (cap: z.ZodNumber) => Cap) {
  return {
    max_tasks: as(z.int().min(0)),
    max_minutes: as(z.number().min(0)),
    max_cost_usd: as(z.number().min(0)),
    max_tokens: as(z.int().min(0)),
    max_open_questions: as(z.int().min(0)),
  };
}

/** Changes the calling person's settings under a lock, so that two edits both survive. */
export async function changeSettings(ctx: Context, change: (old: StoredSettings) => StoredSettings) {
  const { db, caller } = ctx;
  const { settings: old } = await db
    .selectFrom('people')
    .select('settings')
    .where('id', '=', caller.personId)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();
  const settings = change(old);
  // New hours may make a message due.
  db.send(
    db.updateTable('people').set({ settings, notify_at: sql`now()` }).where('id', '=', caller.personId),
  );
  ctx.record({ type: 'settings.updated', before: old });
  ctx.wake(settingsTopic(caller.personId));
  return settings;
}

/** Signalled when a person's settings change: a raised cap may free an agent that is waiting. */
export const settingsTopic = (personId: number) => `settings:${personId}`;

export async function settingsView({ db, caller }: Context) {
  const { settings, ...person } = await db
    .selectFrom('people')
    .innerJoin('actors', 'actors.id', 'people.id')
    .innerJoin('workspaces', 'workspaces.id', 'people.workspace_id')
    .select(['actors.name', 'email', 'timezone', 'settings'])
    .where('people.id', '=', caller.personId)
    .executeTakeFirstOrThrow();
  return {
    ...person,
    timezone: settings.timezone ?? person.timezone,
    night_hours: nightHours(settings),
    night_budget: nightBudget(settings),
    morning_brief: morningBrief(settings),
    quiet_hours: settings.quiet_hours ?? null,
    day_starts_at: dayStartsAt(settings),
    week_starts_on: weekStartsOn(settings),
    bucket_lists: bucketLists(settings),
  };
}
