import { useMe } from '../api/queries.ts';
import { store } from './store.ts';

const now = store(Date.now());
setInterval(() => now.set(Date.now()), 30_000);

function ago(ms: number): string {
  const minutes = Math.round(Math.abs(ms) / 60_000);
  if (minutes < 1) return 'just now';
  const span =
    minutes < 60
      ? `${minutes} min`
      : minutes < 36 * 60
        ? `${Math.round(minutes / 60)} h`
        : `${Math.round(minutes / 1440)} d`;
  return ms < 0 ? `in ${span}` : `${span} ago`;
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
