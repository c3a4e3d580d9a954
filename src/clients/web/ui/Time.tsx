import { useMe } from '../api/queries.ts';
import { store } from './store.ts';

const now = store(Date.now());
setInterval(() => now.set(Date.now()), 30_000);

function spanOf(minutes: number): string {
  if (minutes < 60) return `${minutes} min`;
  if (minutes < 36 * 60) return `${Math.round(minutes / 60)} h`;
  const days = Math.round(minutes / 1440);
  if (days < 100) return `${days} d`;
  return days < 730 ? `${Math.round(days / 30.4)} months` : `${Math.round(days / 365)} years`;
}

function ago(ms: number): string {
  const minutes = Math.round(Math.abs(ms) / 60_000);
  if (minutes < 1) return 'just now';
  return ms < 0 ? `in ${spanOf(minutes)}` : `${spanOf(minutes)} ago`;
}

const formats = new Map<string, Intl.DateTimeFormat>();

/** Date and time on the person's own clocks. */
export function onClock(at: string, timeZone: string): string {
  const options = {
    weekday: 'short',
    day: 'numeric',
    month: 'short',
    hour: 'numeric',
    minute: '2-digit',
    timeZone,
  } as const;
  const format = formats.get(timeZone) ?? new Intl.DateTimeFormat(undefined, options);
  formats.set(timeZone, format);
  return format.format(new Date(at));
}

export function Time({ at }: { at: string }) {
  const { timezone } = useMe();
  now.useValue();
  return (
    <time dateTime={at} title={onClock(at, timezone)}>
      {ago(Date.now() - Date.parse(at))}
    </time>
  );
}
