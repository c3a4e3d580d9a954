import { GUIDE } from '../../core/guide.ts';
import { getActivity } from '../controls/operations.ts';
import {
  getDay,
  getGoalProgress,
  getStats,
  getWeek,
  listProjects,
  listRituals,
} from '../planner/operations.ts';
import { getDigest, listMyTasks } from '../queue/operations.ts';
import { OPEN } from '../tasks/index.ts';
import { getTask, listTasks, search } from '../tasks/operations.ts';
import type { Read } from './reader.ts';

export interface Resource {
  /** An address, or an RFC 6570 template of one. */
  uri: string;
  name: string;
  description: string;
  mimeType: 'application/json' | 'text/markdown';
  /** It is listed only for those who have this. */
  toolset?: 'day';
  /** Matches its addresses. Named groups are the arguments of `read`. */
  pattern: RegExp;
  read(read: Read, args: Record<string, string | undefined>): Promise<object | string>;
}

const json = { mimeType: 'application/json' } as const;

const fixed = (name: string, description: string, read: Resource['read']): Resource => ({
  ...json,
  uri: `nightdesk://${name}`,
  name,
  description,
  pattern: new RegExp(`^nightdesk://${RegExp.escape(name)}$`),
  read,
});

const ofDay: typeof fixed = (...parts) => ({ ...fixed(...parts), toolset: 'day' });

export const RESOURCES: Resource[] = [
  {
    uri: 'nightdesk://guide',
    name: 'guide',
    description: 'How to work with Nightdesk.',
    mimeType: 'text/markdown',
    pattern: /^nightdesk:\/\/guide$/,
    read: async () => GUIDE,
  },
  fixed('digest', 'Counts, what is ready and overdue, and the budget left.', (read) => read(getDigest)),
  fixed('queue', 'Your open tasks in queue order.', (read) => read(listMyTasks)),
  ofDay('today', "The person's day.", (read) => read(getDay)),
  ofDay('week', "This week's tasks and blocks.", (read) => read(getWeek)),
  ofDay('rituals', "Today's rituals, with their streaks.", (read) => read(listRituals)),
  ofDay('goals', 'Goals and projects, with their progress.', (read) => read(getGoalProgress)),
  ofDay('stats/7d', 'The figures of the last seven days.', (read) => read(getStats, { days: 7 })),
  {
    ...json,
    uri: 'nightdesk://task/{ref}',
    name: 'task',
    description: "A task's brief.",
    pattern: /^nightdesk:\/\/task\/(?<task>[^/?]+)$/,
    read: (read, { task }) => read(getTask, { task }),
  },
  {
    ...json,
    uri: 'nightdesk://activity{?since}',
    name: 'activity',
    description: 'The latest changes, or those after a cursor.',
    pattern: /^nightdesk:\/\/activity(?:\?since=(?<since>[^&]*))?$/,
    read: (read, { since }) => read(getActivity, { since, latest: !since }),
  },
];

/** One page of the open tasks, as resources. */
export async function taskResources(read: Read, cursor: string | undefined) {
  const { items, next_cursor } = await read(listTasks, { status: OPEN, cursor });
  const resources = items.map(({ ref, title }) => ({
    ...json,
    uri: `nightdesk://task/${ref}`,
    name: ref,
    title,
  }));
  return { resources, nextCursor: next_cursor };
}

/** What an argument of a prompt or resource could be, given what has been typed of it. */
export async function completions(read: Read, argument: string, typed: string): Promise<string[]> {
  if (argument === 'project') {
    const { items } = await read(listProjects, { limit: 200 });
    return items
      .map(({ title }) => title)
      .filter((title) => title.toLowerCase().includes(typed.trim().toLowerCase()));
  }
  if (argument === 'date')
    return ['today', 'tomorrow', 'yesterday'].filter((word) => word.startsWith(typed.trim().toLowerCase()));
  if (argument !== 'task' && argument !== 'ref') return [];
  const query = typed.replace(/^\s*(t-?$|t-|#)/i, '');
  const { items } = /[\p{L}\p{N}]/u.test(query)
    ? await read(search, { query, kind: 'task', limit: 20 })
    : await read(listTasks, { status: OPEN, limit: 20 });
  return items.flatMap(({ ref }) => ref ?? []);
}
