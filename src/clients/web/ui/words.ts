// How things are named and written for people.
import type { Status } from '../api/types.ts';

export const STATUS_NAMES: Record<Status, string> = {
  proposed: 'Proposed',
  not_started: 'To do',
  in_progress: 'In progress',
  needs_input: 'Needs an answer',
  plan_review: 'Plan to review',
  in_review: 'In review',
  done: 'Done',
  cancelled: 'Cancelled',
};

export const PRIORITY_NAMES = ['No priority', 'Low', 'Medium', 'High'];

/** A name from the API, such as `rate_limited`, with spaces. */
export const spaced = (name: string) => name.replaceAll('_', ' ');

export function duration(minutes: number): string {
  if (minutes < 1) return `${Math.round(minutes * 60)} s`;
  const whole = Math.round(minutes);
  return whole < 60 ? `${whole} min` : `${Math.floor(whole / 60)} h${whole % 60 ? ` ${whole % 60} min` : ''}`;
}

/** A local date, or date and time, as the server gives a due date. */
export function calendarDay(local: string): string {
  const [date = '', time] = local.split(' ');
  const year = date.startsWith(String(new Date().getFullYear())) ? undefined : 'numeric';
  const day = new Date(date).toLocaleDateString(undefined, {
    timeZone: 'UTC',
    day: 'numeric',
    month: 'short',
    year,
  });
  return time ? `${day}, ${time}` : day;
}

export const assigneeName = (assignee: string | undefined) =>
  assignee === 'agent' ? 'Any agent' : (assignee ?? 'Nobody');

export const WEEKDAY_NAMES: Record<string, string> = {
  monday: 'Monday',
  tuesday: 'Tuesday',
  wednesday: 'Wednesday',
  thursday: 'Thursday',
  friday: 'Friday',
  saturday: 'Saturday',
  sunday: 'Sunday',
};
