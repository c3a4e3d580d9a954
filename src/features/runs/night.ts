import type { Caller } from '../../core/caller.ts';
import { inZone, withinHours } from '../../core/local-time.ts';
import { nightHours } from '../people/index.ts';

export type Person = Pick<Caller, 'personId' | 'timezone' | 'settings'>;

/** A night runs from local noon to noon, and is named by the date of its evening. */
export function nightOf({ timezone }: Person, now: Date): string {
  const local = inZone(now, timezone).toPlainDateTime();
  return local
    .toPlainDate()
    .subtract({ days: local.hour < 12 ? 1 : 0 })
    .toString();
}

export const inNightHours = ({ timezone, settings }: Person, now: Date) =>
  withinHours(nightHours(settings), now, timezone);
