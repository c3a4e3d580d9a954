// Reads one VEVENT or VTODO.
import ICAL from 'ical.js';
import { LIMITS } from '../../../../core/fields.ts';
import { clip } from '../../../../core/text.ts';
import {
  type Component,
  ifReadable,
  linesOf,
  type Property,
  parsed,
  propertiesOf,
  says,
  textOf,
} from './components.ts';
import { DAY_MS, readWall, startOfDay } from './stamps.ts';
import { UTC, type Zone, type Zones } from './zones.ts';

const MOST_ATTENDEES = 10;
const LONGEST_MS = 32_000 * DAY_MS;

/** With no zone, it is the same on any clock. */
export interface Stamp {
  wall: number;
  isDate: boolean;
  zone?: Zone;
}

export const instantOf = ({ wall, zone }: Stamp, fallback = UTC) => (zone ?? fallback)(wall);

export function stampOf(zones: Zones, [, { tzid }, , first]: Property, value = first): Stamp {
  const { wall, isDate, isUtc } = readWall(value);
  if (isDate) return { wall, isDate };
  return { wall, isDate, zone: isUtc ? UTC : tzid ? zones.of(String(tzid)) : zones.usual };
}

/** Days are the calendar's, and the rest is time that passes. */
export function durationOf(text: string) {
  const { weeks, days, hours, minutes, seconds, isNegative } = ICAL.Duration.fromString(text.toUpperCase());
  if (isNegative) return { days: 0, ms: 0 };
  return { days: 7 * weeks + days, ms: (3600 * hours + 60 * minutes + seconds) * 1000 };
}

const wordsOf = (component: Component, name: string) => ifReadable(() => textOf(component, name)) ?? '';

export const titleOf = (component: Component) =>
  clip(wordsOf(component, 'SUMMARY').replace(/\s+/g, ' '), LIMITS.title) || 'Busy';

function attendeesOf(component: Component): string[] {
  return linesOf(component, 'ATTENDEE')
    .slice(0, MOST_ATTENDEES)
    .flatMap((line) => {
      const [, { cn } = {}, , address] = ifReadable(() => parsed(line)) ?? [];
      return cn || address ? clip(String(cn || address).replace(/^mailto:/i, ''), 100) : [];
    });
}

/** Nothing, for a to-do with no date. */
export function readEntry(zones: Zones, component: Component) {
  const stamp = (name: string) =>
    propertiesOf(component, name).map((property) => stampOf(zones, property))[0];
  const isTodo = component.name === 'VTODO';
  const [begins, ends] = [stamp('DTSTART'), stamp(isTodo ? 'DUE' : 'DTEND')];
  const first = begins ?? (isTodo ? ends : undefined);
  if (!first && isTodo) return undefined;
  if (!first) throw new Error('it has no DTSTART');

  // Outlook may write a whole day as two midnights.
  const allDay = first.isDate || says(component, 'X-MICROSOFT-CDO-ALLDAYEVENT', 'TRUE');
  const start: Stamp = allDay ? { wall: startOfDay(first.wall), isDate: true } : first;
  const duration = textOf(component, 'DURATION');
  let length = duration ? durationOf(duration) : { days: 0, ms: 0 };
  if (ends)
    length = {
      days: 0,
      ms: start.zone ? instantOf(ends, start.zone) - instantOf(start) : ends.wall - start.wall,
    };
  if (!(length.days * DAY_MS + length.ms < LONGEST_MS)) throw new Error('it lasts too long');

  return {
    component,
    start,
    /** Of the instance that begins at a wall. A to-do is shown when it is due. */
    spanAt(wall: number, { days, ms } = length): [starts: number, ends: number] {
      const zone = start.zone ?? UTC;
      const end = Math.max(zone(wall), zone(wall + days * DAY_MS) + ms);
      const begin = isTodo ? end : zone(wall);
      if (!allDay) return [begin, end];
      return [startOfDay(begin), Math.max(startOfDay(begin) + DAY_MS, -startOfDay(-end))];
    },
    details: {
      title: titleOf(component),
      location: clip(wordsOf(component, 'LOCATION'), 200) || null,
      description: clip(wordsOf(component, 'DESCRIPTION'), 1000) || null,
      attendees: attendeesOf(component),
      clock: allDay ? 'all_day' : start.zone ? 'fixed' : 'floating',
      free:
        isTodo ||
        says(component, 'TRANSP', 'TRANSPARENT') ||
        says(component, 'X-MICROSOFT-CDO-BUSYSTATUS', 'FREE'),
      done: isTodo
        ? says(component, 'STATUS', 'COMPLETED') ||
          (!textOf(component, 'STATUS') && linesOf(component, 'COMPLETED').length > 0)
        : null,
    },
  };
}

export type Entry = NonNullable<ReturnType<typeof readEntry>>;
