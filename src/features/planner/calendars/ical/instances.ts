// When an entry happens: its rules and added dates, less its exceptions and the instances that were changed.
import { type Component, propertiesOf, says } from './components.ts';
import { durationOf, type Entry, instantOf, type Stamp, stampOf } from './entry.ts';
import { DAY_MS, rulesOf, startOfDay, wallsOf } from './stamps.ts';
import { UTC, type Zones } from './zones.ts';

const MOST_INSTANCES = 6000;
const MOST_RULES = 4;
/** Every five minutes. A year of more would take seconds to list, before it could be counted. */
const MOST_TIMES_OF_DAY = 288;

/** In days back and ahead. A series is laid out as widely as fits. */
const WINDOWS = [
  [Number.POSITIVE_INFINITY, 1860],
  [1860, 1860],
  [31, 124],
] as const;

export type Times = [starts: number, ends: number][];

/** One instance of a series as it now is. With no `entry`, it is cancelled. */
export interface Change {
  of: Stamp;
  /** It holds for the later instances too. */
  onwards: boolean;
  entry?: Entry;
}

type Rule = ReturnType<typeof rulesOf>[number];

function withinUntil({ start, component }: Entry, until: Rule['until'], wall: number): boolean {
  if (!until) return true;
  if (until.isDate) return startOfDay(wall) <= until.wall;
  if (until.isUtc && start.zone) return start.zone(wall) <= until.wall;
  // Outlook ends a series of whole days with its last midnight in UTC, which in the east is on the day before.
  const early = start.isDate && until.isUtc && says(component, 'X-MICROSOFT-CDO-ALLDAYEVENT', 'TRUE');
  return wall <= until.wall + (early ? (13 / 24) * DAY_MS : 0);
}

const timesOfDay = (rule: string) =>
  rule
    .split(';')
    .filter((part) => /^BY(HOUR|MINUTE|SECOND)=/.test(part))
    .reduce((times, part) => times * part.split(',').length, 1);

const tooOften = () => new Error('it repeats too often');

function wallsOfRule(entry: Entry, { rule, until }: Rule, now: number): number[] {
  if (timesOfDay(rule) > MOST_TIMES_OF_DAY) throw tooOften();
  const first = entry.start.wall;
  for (const [back, ahead] of WINDOWS) {
    const to = Math.min(
      Math.max(now, first) + ahead * DAY_MS,
      until ? until.wall + 2 * DAY_MS : Number.POSITIVE_INFINITY,
    );
    try {
      const walls = wallsOf(rule, first, Math.min(now, to) - back * DAY_MS, to);
      if (walls.length <= MOST_INSTANCES) return walls.filter((wall) => withinUntil(entry, until, wall));
    } catch (error) {
      if (!/^Maximum/.test((error as Error).message)) throw new Error('its RRULE is not valid');
    }
  }
  throw tooOften();
}

const valuesOf = (component: Component, name: string) =>
  propertiesOf(component, name).flatMap((property) =>
    property.slice(3).map((value) => ({ property, value })),
  );

/** Finds what a stamp names among the instances of a series: by its date where either has no time. */
function finder<Value>({ start }: Entry, named: [Stamp, Value][]) {
  const [byDate, byInstant] = [new Map<number, Value>(), new Map<number, Value>()];
  for (const [stamp, value] of named) {
    if (start.isDate || stamp.isDate) byDate.set(startOfDay(stamp.wall), value);
    else byInstant.set(start.zone ? instantOf(stamp, start.zone) : stamp.wall, value);
  }
  return (at: Stamp) => byInstant.get(instantOf(at, start.zone)) ?? byDate.get(startOfDay(at.wall));
}

function addedDates(zones: Zones, { component, start }: Entry) {
  return valuesOf(component, 'RDATE').map(({ property, value }) => {
    const [from, to] = [value].flat();
    const stamp = stampOf(zones, property, from);
    // A date alone is at the series' own time.
    const at =
      stamp.isDate || start.isDate
        ? { ...start, wall: startOfDay(stamp.wall) + start.wall - startOfDay(start.wall) }
        : stamp;
    if (to === undefined) return { at };
    if (/^\+?P/i.test(String(to))) return { at, length: durationOf(String(to)) };
    return { at, length: { days: 0, ms: instantOf(stampOf(zones, property, to)) - instantOf(stamp) } };
  });
}

/** The times of a series, and of each change that holds onwards. Those of the changed instances are not among them. */
export function instancesOf(zones: Zones, series: Entry, changes: Change[], now: number): Map<Entry, Times> {
  const { component, start } = series;
  const rules = rulesOf(component);
  if (rules.length > MOST_RULES) throw new Error('it has too many rules');
  const walls = [start.wall, ...rules.flatMap((rule) => wallsOfRule(series, rule, now))];
  const all: ReturnType<typeof addedDates> = [
    ...walls.map((wall) => ({ at: { ...start, wall } })),
    ...addedDates(zones, series),
  ];
  const gone = finder(series, [
    ...valuesOf(component, 'EXDATE').map(({ property, value }): [Stamp, true] => [
      stampOf(zones, property, value),
      true,
    ]),
    ...changes.map(({ of }): [Stamp, true] => [of, true]),
  ]);
  const zone = start.zone ?? UTC;
  const instant = (stamp: Stamp) => (start.zone ? instantOf(stamp, zone) : stamp.wall);
  /** What the series' own clock shows at a stamp. */
  const wallAt = (stamp: Stamp) => {
    const near = stamp.wall + instant(stamp) - zone(stamp.wall);
    return near + instant(stamp) - zone(near);
  };
  const onwards = changes
    .filter((change) => change.onwards)
    .map(({ of, entry }) => ({ from: wallAt(of), entry }))
    .sort((a, b) => a.from - b.from);

  const times = new Map<Entry, Times>();
  for (const [wall, { at, length }] of new Map(all.map((instance) => [wallAt(instance.at), instance]))) {
    const { from, entry } = onwards.findLast(({ from }) => from <= wall) ?? {
      from: start.wall,
      entry: series,
    };
    if (!entry || gone(at)) continue;
    const span = entry.spanAt(wall + entry.start.wall - from, length);
    if (!times.get(entry)?.push(span)) times.set(entry, [span]);
  }
  return times;
}
