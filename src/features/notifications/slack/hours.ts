// When a person wants to hear what, on their own clock.
import type { DecisionKind } from '../../../../db/shapes.ts';
import { lastTime, nextTime, withinHours } from '../../../core/local-time.ts';
import { morningBrief, nightHours } from '../../people/index.ts';
import { inNightHours, type Person } from '../../runs/index.ts';

const HOUR_MS = 60 * 60 * 1000;

/** These hold up no agent, so nobody is woken for them. */
const CAN_WAIT: DecisionKind[] = ['completion', 'proposal'];

export const isQuiet = ({ settings, timezone }: Person, now: Date) =>
  Boolean(settings.quiet_hours && withinHours(settings.quiet_hours, now, timezone));

/** When something that can wait, and came up `at`, is told: at once by day, and else in the morning. */
export function morningAfter(person: Person, at: Date): Date {
  if (!inNightHours(person, at)) return at;
  const { start, end } = nightHours(person.settings);
  const next = (time: string) => nextTime(time, at, person.timezone);
  const brief = morningBrief(person.settings);
  if (start === end) return brief ? next(brief) : at;
  // After a brief that falls inside the night, the next one is a day away.
  return brief && next(brief) <= next(start) ? next(brief) : next(end);
}

export const mustWait = (person: Person, decision: { kind: DecisionKind; created_at: Date }, now: Date) =>
  isQuiet(person, now) ||
  (CAN_WAIT.includes(decision.kind) && morningAfter(person, decision.created_at) > now);

export function isBriefDue({ settings, timezone }: Person, briefedAt: Date, now: Date): boolean {
  const brief = morningBrief(settings);
  return brief !== null && briefedAt < lastTime(brief, now, timezone);
}

/** The next moment at which something may fall due. Reminders go on the hour, so that they go together. */
export function nextLook({ settings, timezone }: Person, now: Date, reminder?: Date): Date {
  const times = [morningBrief(settings), nightHours(settings).end, settings.quiet_hours?.end];
  return new Date(
    Math.min(
      ...times.flatMap((time) => (time ? [nextTime(time, now, timezone).getTime()] : [])),
      reminder ? Math.ceil(reminder.getTime() / HOUR_MS) * HOUR_MS : Number.POSITIVE_INFINITY,
    ),
  );
}
