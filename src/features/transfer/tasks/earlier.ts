// Tells the tasks that an earlier import made from new ones, by their `source`:
// format:backlog:id:title:created, where the backlog, the title and the time of creation are digests.
// A task that has `details` has ~details in place of the time.
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { seesTask } from '../../../core/visibility.ts';
import { mapInTurns } from '../../../platform/pace.ts';
import { digest, type Entry } from './gather.ts';

/** `key`, `created` and `details` are empty where the task has none. */
interface Marks {
  key: string;
  title: string;
  created: string;
  details: string;
}

/** `id` is `null` once the trash has been emptied. */
type Earlier = Marks & { id: number | null; backlog: string };
type Marked = Marks & { task: Entry };

function marksOf(task: Entry): Marked {
  // With no id, its parent tells one "Write tests" from another.
  const { key = task.parent?.title ?? '', title, created = '', details = '' } = task;
  return { task, key: /^[\w.-]{0,100}$/.test(key) ? key : digest(key), title, created, details };
}

const whole = ({ key, title, created, details }: Marks) =>
  `${key}:${title}:${created}${details && `~${details}`}`;

/** Within one backlog, the surest first: unchanged, or given a new title, a new date or a new id. */
const LIKENESSES: ((marks: Marks) => string)[] = [
  whole,
  ({ key, created }) => key && created && `${key}:${created}`,
  ({ key, title }) => `${key}:${title}`,
  ({ title, created }) => `${title}:${created}`,
];

function grouped<Item>(items: Item[], by: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = by(item);
    if (key) groups.getOrInsert(key, []).push(item);
  }
  return groups;
}

/** So many tasks are not all given new titles at once: another backlog has taken their place. */
const TOO_MANY_TO_RENAME = 3;

/** Nor are so many all given new dates or notes: it is next month's list, with the same titles. */
const TOO_MANY_TO_REWRITE = 2;

/** The backlog from this place, or else one of which most tasks are here unchanged: it has been moved or cloned. */
function backlogOf(place: string, known: Map<string, Earlier[]>, incoming: Marked[]): string {
  if (known.size === 0) return place;
  const titles = new Set(incoming.map(({ title }) => title));
  const details = new Set(incoming.map(({ title, details }) => `${title}~${details}`));
  const isRewritten = (task: Earlier) =>
    task.details && titles.has(task.title) && !details.has(`${task.title}~${task.details}`);
  function isReplaced(tasks: Earlier[] = []): boolean {
    const kept = tasks.filter(({ title }) => titles.has(title));
    if (kept.length === 0) return tasks.length >= TOO_MANY_TO_RENAME;
    return kept.length >= TOO_MANY_TO_REWRITE && kept.every(isRewritten);
  }
  let here = place;
  while (isReplaced(known.get(here))) here = digest(here);
  if (known.has(here)) return here;
  // A task whose date or notes were edited is still here.
  const withoutDetails = (task: Marks) => whole({ ...task, details: '' });
  const present = new Set(incoming.map(withoutDetails));
  const alike = [...known]
    .filter(([, tasks]) => !isReplaced(tasks))
    .map(([backlog, tasks]) => ({
      backlog,
      size: tasks.length,
      same: tasks.filter((task) => present.has(withoutDetails(task))).length,
    }))
    .filter(({ size, same }) => same * 2 > size)
    .sort((a, b) => b.same - a.same);
  return alike[0]?.backlog ?? here;
}

function madeBefore({ db, caller }: Context, format: string) {
  const ofFormat = sql`workspace_id = ${caller.workspaceId} and source is not null and starts_with(source, ${`${format}:`})`;
  return db.rows(sql<{ id: number | null; source: string; visible: boolean | null }>`
    select t.id, t.source, ${seesTask(caller, 't')} as visible from (
      select id, number, source, workspace_id, owner_id, project_id, assignee_id, parent_id from tasks where ${ofFormat}
      union all select null, number, source, workspace_id, owner_id, project_id, null, null from spent_sources where ${ofFormat}) t
    order by t.number desc`);
}

export interface Recognised {
  /** The id of each task that was made before, or `null` if it has been deleted for good. */
  earlier: Map<Entry, number | null>;
  /** A `source` for each of the others. */
  fresh: Map<Entry, string>;
  /** Those among the earlier that only their id speaks for. */
  retitled: Entry[];
}

/** Needs the import lock. */
export async function recognise(
  ctx: Context,
  format: string,
  origin: string | undefined,
  tasks: Entry[],
): Promise<Recognised> {
  const rows = await madeBefore(ctx, format);
  const visible = await mapInTurns(
    rows.filter((row) => row.visible),
    ({ id, source }): Earlier => {
      const [, backlog = '', key = '', title = '', last = ''] = source.split(':');
      const [created = '', details = ''] = last.split('~');
      return { id, backlog, key, title, created, details };
    },
  );
  const known = grouped(visible, (task) => task.backlog);
  let unmatched = await mapInTurns(tasks, marksOf);
  // With no origin, only the tasks themselves can say which backlog this is.
  const place = digest(`${ctx.caller.personId} ${origin ?? unmatched.map(whole).join()}`);
  const backlog = backlogOf(place, known, unmatched);

  const earlier = new Map<Entry, number | null>();
  let unclaimed = known.get(backlog) ?? [];
  async function match(likeness: (marks: Marks) => string, among = unmatched): Promise<Entry[]> {
    if (unclaimed.length === 0) return [];
    const candidates = grouped(unclaimed, likeness);
    const claimed = new Set<Earlier>();
    const matched = await mapInTurns(among, (marked) => {
      const found = candidates.get(likeness(marked))?.pop();
      if (!found) return [];
      claimed.add(found);
      earlier.set(marked.task, found.id);
      return [marked.task];
    });
    unmatched = unmatched.filter(({ task }) => !earlier.has(task));
    unclaimed = unclaimed.filter((task) => !claimed.has(task));
    return matched.flat();
  }
  for (const likeness of LIKENESSES) await match(likeness);
  // An id with no date may have been given to another task, so it counts only if most of the backlog is as it was.
  const undated = unmatched.filter(({ task }) => task.key && !task.created);
  const retitled = earlier.size >= unclaimed.length ? await match(({ key }) => key, undated) : [];

  const taken = new Set(rows.map(({ source }) => source));
  const fresh = new Map<Entry, string>();
  let twins = 0;
  await mapInTurns(unmatched, (marked) => {
    const plain = [format, backlog, whole(marked)].join(':');
    let source = plain;
    while (taken.has(source)) source = `${plain}:${++twins}`;
    taken.add(source);
    fresh.set(marked.task, source);
  });
  return { earlier, fresh, retitled };
}
