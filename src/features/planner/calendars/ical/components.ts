// Splits an iCalendar file into its events, to-dos and zones. Each is parsed by itself, so one bad one spoils no other.
import ICAL from 'ical.js';
import { Refusal } from '../../../../core/errors.ts';
import { clip, foldCase } from '../../../../core/text.ts';
import { inTurns } from '../../../../platform/pace.ts';

export interface Component {
  name: string;
  lines: string[];
  parts: Component[];
}

export type Property = [
  name: string,
  parameters: Record<string, unknown>,
  type: string,
  ...values: unknown[],
];

/** Alarms, attachments and makers' own properties are most of a file, and are where parsers fail. */
const READ = new Set(
  `UID SEQUENCE SUMMARY LOCATION DESCRIPTION ATTENDEE STATUS COMPLETED TRANSP DTSTART DTEND DUE DURATION RRULE RDATE EXDATE
  RECURRENCE-ID TZID TZOFFSETFROM TZOFFSETTO X-WR-TIMEZONE X-MICROSOFT-CDO-ALLDAYEVENT X-MICROSOFT-CDO-BUSYSTATUS`.split(
    /\s+/,
  ),
);
const NESTING: Record<string, string[]> = {
  VCALENDAR: ['VEVENT', 'VTODO', 'VTIMEZONE'],
  VTIMEZONE: ['STANDARD', 'DAYLIGHT'],
};
const LONGEST_TEXT = 1500;
/** In characters. A part is read in one turn, so this bounds how long others wait. */
const LARGEST_PART = 200_000;
const MOST_PARTS = 50_000;
/** Past this many lines, further attendees are dropped. */
const CROWDED = 100;
const DEEPEST = 8;
const FREE = 'TRANSP:TRANSPARENT';

export const unreadable = (why: string) => new Refusal('validation', `The calendar ${why}.`);

/** It yields nothing for a fold, so that a long line is read in turns too. */
function* unfolded(text: string): Generator<string | undefined> {
  let line = '';
  for (const [piece] of text.matchAll(/[^\r\n\0]+/g)) {
    const folded = line !== '' && /^[ \t]/.test(piece);
    yield folded ? undefined : line;
    if (!folded) line = piece.trimStart();
    else if (line.length <= LARGEST_PART) line += piece.slice(1);
  }
  yield line;
}

const nameOf = (line: string) => /^[\w-]{0,40}/.exec(line)?.[0].toUpperCase() ?? '';

function isDeclinedBy(attendee: string, addresses: Set<string>): boolean {
  if (!/PARTSTAT="?DECLINED/i.test(attendee)) return false;
  const [, { partstat, email } = {}, , address] = ifReadable(() => parsed(attendee)) ?? [];
  const isOwn = (named: unknown) => addresses.has(foldCase(String(named)).replace(/^mailto:/, ''));
  return /^DECLINED$/i.test(String(partstat)) && (isOwn(address) || isOwn(email));
}

/** All that the file's calendars hold, as one. What one of the `own` email addresses has declined becomes free. */
export async function split(text: string, own: string[] = []): Promise<Component> {
  const addresses = new Set(own.map(foldCase));
  const calendar: Component = { name: 'VCALENDAR', lines: [], parts: [] };
  const open: Component[] = [];
  const sizes = new Map<Component, number>();
  let whole = false;
  await inTurns(unfolded(text), (line) => {
    if (!line) return;
    const [name, inside] = [nameOf(line), open.at(-1)];
    const kind = name === 'BEGIN' || name === 'END' ? nameOf(line.slice(name.length + 1).trim()) : '';
    if (!inside) {
      if (name === 'BEGIN' && kind === 'VCALENDAR') open.push(calendar);
    } else if (name === 'BEGIN') {
      const part = { name: kind, lines: [], parts: [] };
      if (NESTING[inside.name]?.includes(kind)) inside.parts.push(part);
      if (inside.parts.length > MOST_PARTS)
        throw unreadable(`has over ${MOST_PARTS} entries, which is the limit`);
      if (open.push(part) > DEEPEST) throw unreadable('is damaged: its parts begin and do not end');
    } else if (name === 'END') {
      if (open.pop()?.name !== kind) throw unreadable(`is damaged: a ${inside.name} ends with END:${kind}`);
      whole = open.length === 0;
    } else if (name === 'X-WR-CALNAME') {
      // Google names a person's main calendar by their address.
      addresses.add(foldCase(line.slice(line.indexOf(':') + 1, LONGEST_TEXT)));
    } else if (name === 'ATTENDEE' && isDeclinedBy(line, addresses)) {
      if (inside.lines[0] !== FREE) inside.lines.unshift(FREE);
    } else if (READ.has(name) && !(name === 'ATTENDEE' && inside.lines.length > CROWDED)) {
      const kept = name === 'RDATE' || name === 'EXDATE' ? line : clip(line, LONGEST_TEXT);
      const entry = open[1] ?? calendar;
      const size = (sizes.get(entry) ?? 0) + kept.length;
      if (size > LARGEST_PART) throw unreadable(`has a ${entry.name} that is too large`);
      sizes.set(entry, size);
      inside.lines.push(kept);
    }
  });
  if (open.length > 0) throw unreadable('is cut short: it has no END:VCALENDAR');
  if (!whole) throw unreadable('is not an iCalendar (.ics) file: it has no BEGIN:VCALENDAR');
  return calendar;
}

export const written = ({ name, lines, parts }: Component): string =>
  [`BEGIN:${name}`, ...lines, ...parts.map(written), `END:${name}`].join('\n');

export const linesOf = ({ lines }: Component, name: string) =>
  lines.filter((line) => line.slice(0, name.length).toUpperCase() === name && nameOf(line) === name);

export const parsed = (line: string) => ICAL.parse.property(line) as Property;

export const propertiesOf = (component: Component, name: string) => linesOf(component, name).map(parsed);

export const textOf = (component: Component, name: string) =>
  String(propertiesOf(component, name)[0]?.[3] ?? '').trim();

/** For what is not worth losing an event over. */
export function ifReadable<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export const says = (component: Component, name: string, value: string) =>
  textOf(component, name).toUpperCase() === value;
