import type { Result } from '../../../contract.ts';
import { repeatName } from '../../../core/words.ts';
import { table } from '../table.ts';
import { agentMark, alert, joined, lines, paragraphs, words, wrapped } from '../text.ts';

type Task = Omit<Result<'list_tasks'>['items'][number], 'agent_ok'> & { agent_ok?: boolean };

export const OPEN = ['not_started', 'in_progress', 'needs_input', 'plan_review', 'in_review'];

const PRIORITIES = ['', 'low', 'medium', 'high'];

/** The status, or what says more than it does of a task that could be worked. */
function standing(task: Task): string {
  if (task.deleted) return 'deleted';
  if (task.status !== 'not_started' && task.status !== 'in_progress') return words(task.status);
  if (task.ready) return 'ready';
  if (task.blocked_reason) return 'blocked';
  if (task.repeat) return 'repeats';
  if (task.scheduled && !task.held_by) return 'scheduled';
  return task.waiting && !task.held_by ? 'waiting' : words(task.status);
}

export const taskFacts = (task: Task) =>
  joined(' · ', [
    standing(task),
    task.archived && 'archived',
    task.held_by && `held by ${task.held_by}`,
    task.assignee ? `for ${task.assignee === 'agent' ? 'any agent' : task.assignee}` : 'unassigned',
    task.priority && `${PRIORITIES[task.priority]} priority`,
    task.date && `${task.repeat ? `${repeatName(task.repeat)} from` : 'on'} ${task.start ?? task.date}`,
    task.duration_minutes && `${task.duration_minutes} min`,
    task.bucket && `on the list ${task.bucket}`,
    task.due && `due ${task.due}`,
    task.project && `in ${task.project}`,
    task.parent && `under ${task.parent}`,
    task.needs_plan && 'needs a plan',
    task.agent_ok && 'closes without review',
    task.labels?.map((label) => `#${label}`).join(' '),
  ]);

/** Why no agent will take some of these tasks, said once for each reason. */
export function unservedNotes(tasks: Task[]): string {
  const byReason = Map.groupBy(tasks, (task) => task.unserved);
  return lines(
    ...[...byReason].map(
      ([reason, alike]) => reason && alert(wrapped(`${alike.map(({ ref }) => ref).join(', ')}: ${reason}`)),
    ),
  );
}

export const taskTable = (tasks: Task[]) => paragraphs(rows(tasks), unservedNotes(tasks));

const rows = (tasks: Task[]) =>
  table(tasks, [
    { heading: 'REF', cell: (task) => task.ref },
    { heading: 'STATUS', cell: standing },
    { heading: 'TITLE', cell: (task) => agentMark(task.by_agent) + task.title, elastic: true },
    { heading: 'FOR', cell: (task) => task.held_by ?? task.assignee, optional: true },
    { heading: 'UNDER', cell: (task) => task.parent, optional: true },
    { heading: 'PRIORITY', cell: (task) => PRIORITIES[task.priority], optional: true },
    { heading: 'WHEN', cell: (task) => task.start ?? task.date ?? task.bucket, optional: true },
    { heading: 'DUE', cell: (task) => task.due, optional: true },
    { heading: 'PROJECT', cell: (task) => task.project, optional: true },
    { heading: 'LABELS', cell: (task) => task.labels?.join(', '), optional: true },
  ]);
