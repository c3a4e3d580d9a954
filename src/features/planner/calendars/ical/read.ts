// From the parts of a file to its events, each with all its times.
import { quote } from '../../../../core/text.ts';
import { type Component, propertiesOf, says, textOf, unreadable } from './components.ts';
import { type Entry, readEntry, stampOf, titleOf } from './entry.ts';
import { type Change, instancesOf, type Times } from './instances.ts';
import { type Zones, zonesOf } from './zones.ts';

const MOST_TIMES = 250_000;
const MOST_SECONDS = 20;
const MOST_WARNINGS = 10;

type CalendarEvent = Entry['details'] & { times: Times };

interface Version {
  sequence: number;
  entry?: Entry;
  change?: Change;
}

function versionOf(zones: Zones, component: Component): Version {
  const entry = says(component, 'STATUS', 'CANCELLED') ? undefined : readEntry(zones, component);
  const [id] = propertiesOf(component, 'RECURRENCE-ID');
  return {
    sequence: Number(textOf(component, 'SEQUENCE')) || 0,
    entry,
    change: id && { of: stampOf(zones, id), onwards: /^THISANDFUTURE$/i.test(String(id[1].range)), entry },
  };
}

/** Of each series and each changed instance, a file may hold older versions too. */
function latest(versions: Version[]): Version[] {
  const highest = new Map<number | undefined, number>();
  for (const { change, sequence } of versions)
    highest.set(change?.of.wall, Math.max(sequence, highest.get(change?.of.wall) ?? sequence));
  return versions.filter(({ change, sequence }) => sequence === highest.get(change?.of.wall));
}

/** `now` is what series are laid out round. An entry that cannot be read is left out, with a warning. */
export function eventsOf(calendar: Component, now: number) {
  const components = calendar.parts.filter(({ name }) => name !== 'VTIMEZONE');
  const events: CalendarEvent[] = [];
  const warnings: string[] = [];
  let [count, workedMs] = [0, 0];

  function attempt(component: Component, work: () => void) {
    const began = performance.now();
    try {
      work();
    } catch (error) {
      const why = (error as Error).name === 'Error' ? (error as Error).message : 'a line of it is garbled';
      warnings.push(`${quote(titleOf(component))} is left out: ${why}.`);
    }
    workedMs += performance.now() - began;
    if (workedMs > MOST_SECONDS * 1000)
      throw unreadable(`takes over ${MOST_SECONDS} seconds to read, which is the limit`);
    if (count > MOST_TIMES) throw unreadable(`has over ${MOST_TIMES} occurrences, which is the limit`);
  }
  function add({ details }: Entry, times: Times) {
    events.push({ ...details, times });
    count += times.length;
  }

  const zones = zonesOf(calendar);
  const byUid = new Map<unknown, Version[]>();
  for (const component of components)
    attempt(component, () => {
      const [uid, version] = [textOf(component, 'UID') || component, versionOf(zones, component)];
      if (!byUid.get(uid)?.push(version)) byUid.set(uid, [version]);
    });
  function* entries() {
    for (const sameUid of byUid.values()) {
      const versions = latest(sameUid);
      const series = versions.filter(({ change }) => !change);
      // A cancelled series takes its changed instances with it.
      if (series.length > 0 && !series.some(({ entry }) => entry)) continue;
      const changes = versions.flatMap(({ change }) => change ?? []);
      for (const { entry, change } of versions)
        if (entry) yield { entry, changes: change ? undefined : changes };
    }
  }
  for (const { entry, changes } of entries())
    attempt(entry.component, () => {
      if (!changes) return add(entry, [entry.spanAt(entry.start.wall)]);
      for (const [each, times] of instancesOf(zones, entry, changes, now)) add(each, times);
    });

  if (events.length === 0 && warnings.length > 0)
    throw unreadable(`has no event that can be read. ${warnings[0]?.slice(0, -1)}`);
  const more = warnings.splice(MOST_WARNINGS).length;
  return { events, warnings: more > 0 ? [...warnings, `So are ${more} more.`] : warnings };
}
