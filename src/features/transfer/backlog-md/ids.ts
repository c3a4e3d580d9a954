// Finds the task that a reference means, though its case, padding or prefix has changed since.
import type { IncomingTask } from '../incoming.ts';

const ID = /^#?(?:([a-z][\w-]*?)[-_ ]?)?(\d+(?:\.\d+)*)$/;

/** The prefix and the number, without padding: `BACK-4.01` is `back` and `4.1`. */
export function partsOf(id: string): { prefix: string; number: string } {
  const text = id.toLowerCase();
  const [, prefix = '', digits] = (text.length <= 100 && ID.exec(text)) || [];
  return { prefix, number: digits?.replace(/(^|\.)0+(?=\d)/g, '$1') ?? text };
}

/** Drafts are numbered apart from tasks. */
export const keyOf = (id: string, draft: boolean) => `${draft ? 'draft-' : ''}${partsOf(id).number}`;

export interface Identified {
  id: string;
  task: IncomingTask;
}

/** Gives the task that `from` means by an id, and whether there were several to choose from. */
export function idFinder(all: Identified[], configured: string[]) {
  const prefixes = new Set(['', 'task', 'draft', ...configured.map((prefix) => prefix.toLowerCase())]);
  // The first live and the first archived task under each name.
  const named = new Map<string, { live?: IncomingTask; archived?: IncomingTask; count: number }>();
  for (const { id, task } of all) {
    const { prefix, number } = partsOf(id);
    prefixes.add(prefix);
    for (const name of [`${prefix} ${task.key}`, task.key, `any ${prefix} ${number}`]) {
      const entry = named.get(name) ?? { count: 0 };
      entry[task.archived ? 'archived' : 'live'] ??= task;
      entry.count++;
      named.set(name, entry);
    }
  }
  return (id: string, from: IncomingTask) => {
    const { prefix, number } = partsOf(id);
    // `doc-3` or another tracker's `JIRA-3` is not task 3.
    if (!prefixes.has(prefix)) return undefined;
    const key = keyOf(id, prefix === 'draft');
    const entry = named.get(`${prefix} ${key}`) ?? named.get(key) ?? named.get(`any ${prefix} ${number}`);
    const task = from.archived ? (entry?.archived ?? entry?.live) : (entry?.live ?? entry?.archived);
    return task && entry && { task, ambiguous: entry.count > 1 };
  };
}
