import { CalendarClock, Repeat, Sun } from 'lucide-react';
import { capitalized, repeatName } from '../../../../core/words.ts';
import type { Summary } from '../../api/types.ts';
import { Who } from '../../ui/icons.tsx';
import { assigneeName, calendarDay, STATUS_NAMES } from '../../ui/words.ts';
import { WAITING } from './filters.ts';

/** A day's list leaves out what a planner has no use for. */
type Task = Partial<Summary> & Pick<Summary, 'status'>;

/** Whether agents can take a task, or else why not. The server has judged; this only puts it in words. */
export function standingOf(task: Task): { words: string; tone?: string; detail?: string } | undefined {
  if (task.deleted) return { words: 'In the trash' };
  if (task.archived) return { words: 'Archived' };
  if (task.status === 'done' || task.status === 'cancelled') return undefined;
  if (task.unserved) return { words: 'No agent will take it', tone: 'red', detail: task.unserved };
  if (task.ready) return { words: task.handed_back ? 'Answered, next up' : 'Ready', tone: 'green' };
  if (task.held_by) return { words: 'Being worked on', tone: 'accent', detail: `${task.held_by} holds it` };
  if (WAITING.includes(task.status) || task.status === 'proposed')
    return { words: STATUS_NAMES[task.status], tone: 'amber' };
  if (task.blocked_reason) return { words: 'Blocked', tone: 'red', detail: task.blocked_reason };
  if (task.repeat) return { words: 'Repeats', detail: capitalized(repeatName(task.repeat)) };
  if (task.bucket) return { words: task.bucket, detail: 'Agents take nothing from a bucket list' };
  if (task.scheduled) return { words: 'Waits for its day' };
  if (task.waiting) return { words: 'Waits for others' };
  if (task.assignee || task.date) return undefined;
  return { words: task.parent ? `Step of ${task.parent}` : 'Not given to agents' };
}

export function Standing({ task }: { task: Task }) {
  const standing = standingOf(task);
  return (
    standing && (
      <span className={`tag ${standing.tone ?? ''}`} title={standing.detail}>
        {standing.words}
      </span>
    )
  );
}

export const Due = ({ task }: { task: Task }) =>
  task.due && (
    <span className="due" data-overdue={task.overdue}>
      <CalendarClock role="img" aria-label={task.overdue ? 'Overdue since' : 'Due'} /> {calendarDay(task.due)}
    </span>
  );

export function Planned({ task: { date, start, repeat, series } }: { task: Summary }) {
  const Icon = series ? Repeat : Sun;
  return (
    date &&
    !repeat && (
      <span className="due">
        <Icon role="img" aria-label={series ? `Part of ${series}, on` : 'Planned for'} />{' '}
        {calendarDay(start ?? date)}
      </span>
    )
  );
}

export const Assignee = ({ task }: { task: Summary }) =>
  task.assignee && (
    <Who
      name={task.held_by ?? assigneeName(task.assignee)}
      agent={task.for_agents || task.assignee === 'agent'}
    />
  );
