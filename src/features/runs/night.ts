import type { Caller } from '../../core/caller.ts';
import { inZone } from '../../core/local-time.ts';
import { nightHours } from '../access/index.ts';

export type Person = Pick<Caller, 'personId' | 'timezone' | 'settings'>;

/** A night runs from local noon to noon, and is named by the date of its evening. */
export function nightOf({ timezone }: Person, now: Date): string {
  const local = inZone(now, timezone).toPlainDateTime();
  return local
    .toPlainDate()
    .subtract({ days: local.hour < 12 ? 1 : 0 })
    .toString();
}

export function inNightHours({ timezone, settings }: Person, now: Date): boolean {
  const { start, end } = nightHours(settings);
  const time = inZone(now, timezone).toPlainTime().toString({ smallestUnit: 'minute' });
  return start < end ? time >= start && time < end : time >= start || time < end;
}
