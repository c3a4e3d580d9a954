// What an import brought, in words, for the CLI and the Control Room.
import type { Result } from '../contract.ts';
import { count } from '../core/words.ts';

export const FORMAT_NAMES: Record<string, string> = {
  'backlog-md': 'Backlog.md',
  'task-master': 'Task Master',
  beads: 'beads',
  csv: 'CSV',
  checklist: 'a Markdown checklist',
  nightdesk: 'a Nightdesk export',
};

export function whatArrives(result: Result<'import_tasks'>): string[] {
  const some = (number = 0, one = '', many = one) => (number > 0 ? [count(number, one, many)] : []);
  return [
    some(result.subtasks, 'subtask', 'subtasks'),
    some(result.done, 'done'),
    some(result.cancelled, 'cancelled'),
    some(result.archived, 'archived'),
    some(result.dependencies, 'dependency', 'dependencies'),
    some(result.criteria, 'criterion', 'criteria').map((words) => `${words} (${result.criteria_met} ticked)`),
    some(result.comments, 'comment', 'comments'),
    some(result.decisions, 'decision', 'decisions'),
    some(result.runs, 'run', 'runs'),
  ].flat();
}

/** Such as "Skipped 2 tasks imported before: T-1 Pay rent, T-2 Send invoices." */
export function whatIsSkipped({ skipped, skipped_tasks: named = [] }: Result<'import_tasks'>): string {
  const names = named.map(({ name, ref, title }) => (ref ? `${ref} ${title}` : `${name} (since deleted)`));
  if (names.length > 0 && skipped > names.length) names.push(`and ${skipped - names.length} more`);
  return `Skipped ${count(skipped, 'task')} imported before${names.length > 0 ? `: ${names.join(', ')}` : ''}.`;
}
