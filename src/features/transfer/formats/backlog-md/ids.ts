// Finds the task that a reference means, though its case, padding or prefix has changed since.
import type { Finder, Named } from '../../incoming.ts';

const ID = /^#?(?:([a-z][\w-]*?)[-_ ]?)?(\d+(?:\.\d+)*)$/;

/** The prefix and the number, without padding: `BACK-4.01` is `back` and `4.1`. */
export function partsOf(id: string): { prefix: string; number: string } {
  const text = id.toLowerCase();
  const [, prefix = '', digits] = (text.length <= 100 && ID.exec(text)) || [];
  return { prefix, number: digits?.replace(/(^|\.)0+(?=\d)/g, '$1') ?? text };
}

/** Drafts are numbered apart from tasks. */
export const keyOf = (id: string, draft: boolean) => `${draft ? 'draft-' : ''}${partsOf(id).number}`;

/** The first live and the first archived task under each name, among tasks of one number. */
function byName<Task extends Named>(tasks: Task[]) {
  const named = new Map<string, { live?: Task; archived?: Task; count: number }>();
  for (const task of tasks) {
    const { prefix } = partsOf(task.ids[0] ?? '');
    for (const name of [`${prefix} ${task.key}`, `${task.key}`, `any ${prefix}`]) {
      const entry = named.getOrInsert(name, { count: 0 });
      entry[task.archived ? 'archived' : 'live'] ??= task;
      entry.count++;
    }
  }
  return named;
}

export function idFinder<Task extends Named>(all: Task[], configured: string[]): Finder<Task> {
  const prefixes = new Set(['', 'task', 'draft', ...configured.map((prefix) => prefix.toLowerCase())]);
  const numbered = new Map<string, Task[]>();
  for (const task of all) {
    const { prefix, number } = partsOf(task.ids[0] ?? '');
    prefixes.add(prefix);
    if (!numbered.get(number)?.push(task)) numbered.set(number, [task]);
  }
  // Kept only for the few numbers that several tasks have.
  const shared = new Map<string, ReturnType<typeof byName<Task>>>();
  for (const [number, tasks] of numbered) if (tasks.length > 1) shared.set(number, byName(tasks));
  return (id, from) => {
    const { prefix, number } = partsOf(id);
    // `doc-3` or another tracker's `JIRA-3` is not task 3.
    if (!prefixes.has(prefix)) return undefined;
    const key = keyOf(id, prefix === 'draft');
    const named = shared.get(number) ?? byName(numbered.get(number) ?? []);
    const entry = named.get(`${prefix} ${key}`) ?? named.get(key) ?? named.get(`any ${prefix}`);
    const task = from.archived ? (entry?.archived ?? entry?.live) : (entry?.live ?? entry?.archived);
    return task && entry && { task, ambiguous: entry.count > 1 };
  };
}
