// Dates and times as a file writes them. A "wall" is what some clock shows, in milliseconds, read as UTC.
import { RRuleTemporal } from 'rrule-temporal';
import { quote } from '../../../../core/text.ts';
import { type Component, linesOf } from './components.ts';

export const DAY_MS = 86_400_000;
const MOST_STEPS = 10_000;

export const startOfDay = (wall: number) => Math.floor(wall / DAY_MS) * DAY_MS;

/** From jCal, where a date that lacks VALUE=DATE comes as `2027-03-05T::`. */
export function readWall(value: unknown) {
  const [, date, time, utc] =
    /^(\d{4}-\d\d-\d\d)(?:T::|T(\d\d:\d\d):(?:\d\d)?(Z)?)?$/i.exec(String(value)) ?? [];
  const wall = Date.parse(`${date}T${time ?? '00:00'}Z`);
  if (Number.isNaN(wall) || new Date(Date.parse(date ?? '')).toISOString().slice(0, 10) !== date)
    throw new Error(`${quote(String(value).replace(/[-:]|T::/g, ''))} is no date`);
  return { wall, isDate: !time, isUtc: Boolean(utc) };
}

/** Each RRULE without its UNTIL, which may be on another clock than the rule's. */
export const rulesOf = (component: Component) =>
  linesOf(component, 'RRULE').flatMap((line) => {
    const parts = line
      .toUpperCase()
      .replace(/^[^:]*:|\s/g, '')
      .split(';')
      .filter(Boolean);
    const until = parts.find((part) => part.startsWith('UNTIL='));
    const jCal = until
      ?.slice(6)
      .replace(/^(\d{4})(\d\d)(\d\d)/, '$1-$2-$3')
      .replace(/T(\d\d)(\d\d)/, 'T$1:$2:');
    const rule = parts.filter((part) => part !== until).join(';');
    return rule ? { rule, until: jCal ? readWall(jCal) : undefined } : [];
  });

/** The walls of a rule that began at `first`, from `from` to `to`. It throws if they take too long to find. */
export function wallsOf(rule: string, first: number, from: number, to: number): number[] {
  if (to < first) return [];
  const start = new Date(first).toISOString().replace(/[-:]|\.000/g, '');
  return new RRuleTemporal({
    rruleString: `DTSTART:${start}\nRRULE:${rule}`,
    includeDtstart: true,
    maxIterations: MOST_STEPS,
    maxCandidateEvaluations: 5 * MOST_STEPS,
  })
    .between(new Date(Math.max(first, from)), new Date(to), true)
    .map(({ epochMilliseconds }) => epochMilliseconds);
}
