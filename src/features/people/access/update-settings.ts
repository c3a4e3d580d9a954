import { sql } from 'kysely';
import { z } from 'zod';
import { type Caps, type StoredSettings, WEEKDAYS } from '../../../../db/shapes.ts';
import { line } from '../../../core/fields.ts';
import { timeOfDay, timezone } from '../../../core/local-time.ts';
import { operation } from '../../../core/operation.ts';
import { foldCase } from '../../../core/text.ts';
import { changeEmail, emailAddress } from './email.ts';
import { capArguments, changeSettings, nightBudget, nightHours, settingsView } from './settings.ts';

/** "22:00-07:00" is read as its two halves. */
function asSpan(value: unknown): unknown {
  const [start, end] = typeof value === 'string' ? value.split(/\s*(?:-|–|to)\s*/) : [];
  return end ? { start, end } : value;
}

const quietHours = z.preprocess(
  asSpan,
  z
    .object({ start: timeOfDay(), end: timeOfDay() })
    .refine(({ start, end }) => start !== end, 'must end at another time than they start'),
);

/**
 * Only the caps that change are stored, since a form sends them all. Each is what the person wants now,
 * so it replaces what was raised for tonight.
 */
function withCaps(old: StoredSettings, wanted: Partial<Caps> = {}): StoredSettings {
  const current = nightBudget(old);
  const changed = Object.entries(wanted).filter(([cap, value]) => value !== current[cap as keyof Caps]);
  if (changed.length === 0) return {};
  const caps = Object.fromEntries(changed);
  const kept = Object.entries(old.raised?.caps ?? {}).filter(([cap]) => !(cap in caps));
  return {
    night_budget: { ...old.night_budget, ...caps },
    raised: old.raised && { ...old.raised, caps: Object.fromEntries(kept) },
  };
}

export const updateSettings = operation({
  name: 'update_settings',
  description: 'Change your settings. What you leave out stays as it is.',
  returns: '{settings}',
  callers: 'people',
  effect: 'replaces',
  workspaceWide: true,
  input: {
    name: line(100).optional(),
    email: emailAddress().optional().describe('What you sign in with'),
    timezone: timezone().optional(),
    night_hours: z
      .preprocess(asSpan, z.object({ start: timeOfDay().optional(), end: timeOfDay().optional() }))
      .optional()
      .describe('When claims outside a run count towards the budget. Equal times mean all day'),
    night_budget: z
      .object(capArguments((cap) => cap.nullable().optional()))
      .optional()
      .describe('Caps for all your agents together. null lifts a cap'),
    morning_brief: timeOfDay().optional().describe('When Slack gets the brief'),
    quiet_hours: quietHours.optional().describe('When Slack gets nothing'),
    day_starts_at: timeOfDay()
      .refine((time) => time <= '12:00', 'must be noon at the latest')
      .optional()
      .describe('Until then it is still the day before'),
    week_starts_on: z.enum(WEEKDAYS).optional(),
    bucket_lists: z
      .array(line(60))
      .refine(
        (names) => new Set(names.map(foldCase)).size === 2 && names.length === 2,
        'must be two different headings',
      )
      .optional(),
    clear_fields: z
      .array(z.enum(['morning_brief', 'quiet_hours']))
      .optional()
      .describe('Turns these off'),
  },
  async run(ctx, input) {
    const { db, caller } = ctx;
    const cleared = input.clear_fields ?? [];

    if (input.email) await changeEmail(ctx, input.email);
    await changeSettings(ctx, (old) => ({
      ...old,
      timezone: input.timezone ?? old.timezone,
      night_hours: input.night_hours ? { ...nightHours(old), ...input.night_hours } : old.night_hours,
      ...withCaps(old, input.night_budget),
      morning_brief: cleared.includes('morning_brief') ? null : (input.morning_brief ?? old.morning_brief),
      quiet_hours: cleared.includes('quiet_hours') ? undefined : (input.quiet_hours ?? old.quiet_hours),
      day_starts_at: input.day_starts_at ?? old.day_starts_at,
      week_starts_on: input.week_starts_on ?? old.week_starts_on,
      bucket_lists: input.bucket_lists ?? old.bucket_lists,
    }));
    // The sweeper then works out afresh when each of their days begins for agents.
    if (input.timezone || input.night_hours || input.day_starts_at)
      db.send(
        sql`update tasks set not_before = now() where not_before is not null and planner = ${caller.personId}`,
      );
    if (input.name)
      db.send(db.updateTable('actors').set({ name: input.name }).where('id', '=', caller.personId));
    return { settings: await settingsView(ctx) };
  },
});
