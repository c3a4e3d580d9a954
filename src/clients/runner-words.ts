// How the CLI and the Control Room speak of a runner. `clock` writes an instant for the reader.
import type { Result } from '../contract.ts';

type Runner = Result<'list_runners'>['items'][number];
export type Clock = (instant: string) => string;

export function standingOf({ state, next_wake_at, last_seen_at }: Runner, clock: Clock): string {
  switch (state) {
    case 'waiting':
      return next_wake_at ? `Next wakes ${clock(next_wake_at)}` : 'Wakes when a task is ready';
    case 'working':
      return 'At work';
    case 'paused':
      return 'Waits for the pause to end';
    case 'failing':
      return 'It cannot work. Run nightdesk doctor in its repository';
    case 'stopped':
      return `Stopped ${clock(last_seen_at)}`;
    case 'silent':
      return `Silent since ${clock(last_seen_at)}`;
  }
}

export const missedNight = (runner: { name: string; wakes: string; missed_at: string }, clock: Clock) =>
  runner.wakes === 'watch'
    ? `The runner on ${runner.name} has not watched the queue since ${clock(runner.missed_at)}. Start it again.`
    : `The runner on ${runner.name} missed its wake of ${clock(runner.missed_at)}. It makes that up when it is back.`;
