import { readMoment } from '../../../core/dates-in-words.ts';
import { Refusal } from '../../../core/errors.ts';

const AS_THE_TOOL_WRITES = /^(2\d{3}-\d\d-\d\d)(?:[ T](\d\d:\d\d(?::\d\d)?))?$/;

/** `YYYY-MM-DD`, or an instant in ISO form; `undefined` if it is no date, or could be two. Times without a zone are UTC. */
export function readDate(text: string): string | undefined {
  const [, day, time] = AS_THE_TOOL_WRITES.exec(text) ?? [];
  if (day) {
    // Date would take the 30th of February for a day in March.
    const at: string | null = new Date(`${day}T${time ?? '00:00'}Z`).toJSON();
    if (!at?.startsWith(day)) return undefined;
    return time ? at : day;
  }
  // Without a year, a date would mean something else at each import.
  if (text.length > 100 || !/\d{4}/.test(text)) return undefined;
  try {
    const { at, date } = readMoment('date', text, 'UTC');
    return date ?? at.toISOString();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** A whole day stands as its noon, which is that same day nearly everywhere. */
export const instantOf = (date: string | undefined) =>
  date === undefined ? undefined : new Date(date.includes('T') ? date : `${date}T12:00Z`);
