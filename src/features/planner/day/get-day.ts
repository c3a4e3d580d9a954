import { sql } from 'kysely';
import { compact } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { DayClock, dateArgument, weekdayOf, zoneArgument } from '../../../core/day-clock.ts';
import { operation } from '../../../core/operation.ts';
import { clip } from '../../../core/text.ts';
import { decisionView, inboxRows } from '../../decisions/index.ts';
import { dailyNote } from '../notes/daily-note.ts';
import { notesOn, noteView } from '../notes/note.ts';
import { ACTIVE, keptIn, ritualsOn } from '../rituals/ritual.ts';
import { blocksOn, blockView, framesOn, readTimetable } from './blocks.ts';
import { listView } from './list.ts';

const MOST_WAITING = 20;

async function waiting(ctx: Context) {
  const rows = await inboxRows(ctx, sql`d.person_id = ${ctx.caller.personId}`, MOST_WAITING);
  return rows.map((row) => {
    const decision = decisionView(row);
    const { ref, kind, task, task_title } = decision;
    return compact({
      ref,
      kind,
      task,
      title: clip((kind === 'question' ? decision.question : task_title) ?? kind, 200),
    });
  });
}

export const getDay = operation({
  name: 'get_day',
  description:
    "The person's day in one call: tasks, time blocks, frames with their free slots, rituals, notes and waiting decisions.",
  returns: `{date, weekday, timezone, today, now, start, end, tasks, progress, blocks, frames, rituals, notes, daily_note, waiting}. \`waiting\` has the first ${MOST_WAITING}`,
  callers: 'anyone',
  toolset: 'day',
  workspaceWide: true,
  effect: 'reads',
  input: { date: dateArgument(), timezone: zoneArgument() },
  readOn: () => 'list_tasks and list_notes with this date have it all',
  async run(ctx, input) {
    const clock = new DayClock(ctx.caller, input.timezone);
    const { today, timezone } = clock;
    const date = clock.date('date', input.date);
    const [timetable, rituals, { page, notes }, decisions] = await Promise.all([
      readTimetable(ctx, clock, date, date),
      // One that is still kept can be ticked for the days before it was added.
      ritualsOn(ctx, clock, date, sql`(${ACTIVE} or ${keptIn(date, date)})`),
      notesOn(ctx, date),
      waiting(ctx),
    ]);
    const blocks = blocksOn(clock, timetable, date);
    const { start, end } = clock.spanOf(date);
    return {
      date,
      weekday: weekdayOf(date),
      timezone,
      today,
      now: clock.wall(clock.now.getTime()),
      start: clock.wall(start),
      end: clock.wall(end),
      ...listView(ctx, timetable.entries, date),
      blocks: blocks.map((block) => blockView(clock, block)),
      frames: framesOn(clock, timetable, blocks, date),
      rituals,
      notes: notes.map((note) => noteView(note, timezone)),
      daily_note: await dailyNote(ctx, date, page?.text),
      waiting: decisions,
    };
  },
});
