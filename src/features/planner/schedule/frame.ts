// Frames: windows of the week that are kept for a kind of work.
import { z } from 'zod';
import { compact } from '../../../core/compact.ts';
import { MINUTE_MS, type Span } from '../../../core/day-clock.ts';
import { Refusal } from '../../../core/errors.ts';
import { labels } from '../../tasks/index.ts';
import { type Weekly, weeklyArguments, weeklyColumns } from './weekly.ts';

interface Traits {
  tag_affinity: string[];
  energy_level: string | null;
  buffer_minutes: number;
}

export type Frame = Weekly & Traits & { start_time: string; end_time: string };

export const frameArguments = {
  ...weeklyArguments,
  tag_affinity: labels().optional().describe('The labels of the work that it is for'),
  energy_level: z.enum(['low', 'medium', 'high']).optional(),
  buffer_minutes: z.int().min(0).max(240).optional().describe('Kept free before and after each block'),
};

export function frameColumns(
  input: z.output<z.ZodObject<typeof frameArguments>>,
  old: Omit<Weekly, 'id'> & Traits,
) {
  const { start_time, end_time, ...weekly } = weeklyColumns(input, old);
  if (!start_time || !end_time || !(old.end_time || input.end || input.duration_minutes))
    throw new Refusal('validation', 'A frame needs start and end, as HH:MM.');
  return {
    ...weekly,
    start_time,
    end_time,
    tag_affinity: input.tag_affinity ?? old.tag_affinity,
    energy_level: input.energy_level ?? old.energy_level,
    buffer_minutes: input.buffer_minutes ?? old.buffer_minutes,
  };
}

export const frameView = ({
  id,
  title,
  days,
  start_time,
  end_time,
  tag_affinity,
  energy_level,
  buffer_minutes,
}: Frame) => ({
  ...compact({ id, title, days, start: start_time, end: end_time, energy_level, buffer_minutes }),
  tag_affinity,
});

/** What is left of `window`, in whole minutes from `now` on, with `buffer` minutes kept either side of all that is `busy`. */
export function freeSlots(window: Span, busy: Span[], buffer: number, now: number): Span[] {
  const up = (ms: number) => Math.ceil(ms / MINUTE_MS) * MINUTE_MS;
  const down = (ms: number) => Math.floor(ms / MINUTE_MS) * MINUTE_MS;
  const slots = [];
  let start = Math.max(window.start, up(now));
  for (const block of busy.toSorted((a, b) => a.start - b.start)) {
    slots.push({ start, end: Math.min(window.end, down(block.start) - buffer * MINUTE_MS) });
    start = Math.max(start, up(block.end) + buffer * MINUTE_MS);
  }
  return [...slots, { start, end: window.end }].filter((slot) => slot.start < slot.end);
}
