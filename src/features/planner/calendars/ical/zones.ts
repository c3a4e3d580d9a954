// Finds the zone that a TZID means.
import ICAL from 'ical.js';
import windows from 'windows-iana';
import { timezone } from '../../../../core/local-time.ts';
import { foldCase, quote } from '../../../../core/text.ts';
import { type Component, ifReadable, propertiesOf, textOf } from './components.ts';
import { DAY_MS, readWall, rulesOf, wallsOf } from './stamps.ts';

/** Gives the instant at which the zone's clocks show a wall. */
export type Zone = (wall: number) => number;

export const UTC: Zone = (wall) => wall;

const MOST_RULES = 50;
const MOST_CHANGES = 1000;
const MOST_ZONES = 500;
const YEAR_2100 = Date.UTC(2100, 0);
const WEEK_MS = 7 * DAY_MS;
const zoneName = timezone();

function named(name: string): Zone {
  const exact: Zone = (wall) =>
    Temporal.Instant.fromEpochMilliseconds(wall)
      .toZonedDateTimeISO('UTC')
      .toPlainDateTime()
      .toZonedDateTime(name).epochMilliseconds;
  // Asking is slow, and an offset that holds at both ends of a week holds all through it.
  const offsets = new Map<number, number>();
  const offsetAt = (week: number) =>
    offsets.getOrInsertComputed(week, () => week * WEEK_MS - exact(week * WEEK_MS));
  return (wall) => {
    const week = Math.floor(wall / WEEK_MS);
    return offsetAt(week) === offsetAt(week + 1) ? wall - offsetAt(week) : exact(wall);
  };
}

/** The file's own rules. A skipped time comes later, and a repeated one is the first. */
function defined({ parts }: Component): Zone | undefined {
  const tooMany = new Error('its time zone changes too often');
  if (parts.flatMap(rulesOf).length > MOST_RULES) throw tooMany;
  let count = 0;
  const changes = parts.flatMap((part) => {
    const [before = 0, offset = 0] = ['TZOFFSETFROM', 'TZOFFSETTO'].map(
      (name) => ICAL.UtcOffset.fromString(textOf(part, name)).toSeconds() * 1000,
    );
    const { wall: first } = readWall(textOf(part, 'DTSTART'));
    const repeats = rulesOf(part)
      .filter(({ rule }) => rule.includes('FREQ=YEARLY'))
      .slice(0, 1)
      .flatMap(({ rule, until }) => wallsOf(rule, first, 0, until ? until.wall + DAY_MS : YEAR_2100));
    const listed = propertiesOf(part, 'RDATE').flatMap(([, , , ...values]) =>
      values.map((at) => readWall(at).wall),
    );
    count += 1 + repeats.length + listed.length;
    if (count > MOST_CHANGES) throw tooMany;
    return [first, ...repeats, ...listed].map((wall) => ({
      from: wall + Math.max(0, offset - before),
      before,
      offset,
    }));
  });
  const [earliest] = changes.sort((a, b) => a.from - b.from);
  return (
    earliest && ((wall) => wall - (changes.findLast(({ from }) => from <= wall)?.offset ?? earliest.before))
  );
}

const ofWindows = (name: string) =>
  windows.WINDOWS_TO_IANA_MAP.find(
    ({ windowsName, territory }) => territory === '001' && foldCase(windowsName) === foldCase(name),
  )?.iana[0];

/** Outlook's captions, such as `(UTC+01:00) Amsterdam, Berlin` and `(UTC-05:00) Eastern Time (US & Canada)`. */
function ofCaption(caption: string): string | undefined {
  const places = foldCase(caption.replace(/\([^()]*\)/g, '')).split(/ ?[,;] ?/);
  const cityOf = (name: string) => foldCase(name.replace(/.*\//, '').replaceAll('_', ' '));
  return (
    ofWindows(places[0]?.replace(/ time$/, ' standard time') ?? '') ??
    Intl.supportedValuesOf('timeZone').find((name) => places.includes(cityOf(name)))
  );
}

function find(tzid: string, definition?: Component): Zone | undefined {
  const known = (name = '') => zoneName.safeParse(name).data;
  // A name's rules are kept up to date, and a file's are not. But "EST" may mean what the file says.
  const place = tzid.includes('/')
    ? (known(tzid) ?? known(/[^/]+\/[^/]+$/.exec(tzid)?.[0]))
    : ofWindows(tzid);
  if (place) return named(place);
  const own = definition && defined(definition);
  const guess = own ? undefined : (known(tzid) ?? ofCaption(tzid));
  return guess ? named(guess) : own;
}

export interface Zones {
  of(tzid: string): Zone;
  /** Of times that name none. Without it, they float. */
  usual?: Zone;
}

export function zonesOf(calendar: Component): Zones {
  const definitions = calendar.parts.filter(({ name }) => name === 'VTIMEZONE').slice(0, MOST_ZONES);
  const byName = new Map(definitions.map((zone) => [ifReadable(() => textOf(zone, 'TZID')), zone]));
  const found = new Map<string, Zone | undefined>();
  function lookUp(tzid: string) {
    // Set first, so that a definition that throws is tried only once.
    if (!found.has(tzid)) found.set(tzid, undefined).set(tzid, find(tzid, byName.get(tzid)));
    return found.get(tzid);
  }
  return {
    usual: ifReadable(() => lookUp(textOf(calendar, 'X-WR-TIMEZONE'))),
    of(tzid) {
      const zone = lookUp(tzid.trim());
      if (!zone) throw new Error(`its time zone ${quote(tzid)} is unknown`);
      return zone;
    },
  };
}
