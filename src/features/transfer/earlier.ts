// Tells the tasks that an earlier import made from new ones, by their `source`:
// format:backlog:id:title:created, where the backlog, the title and the time of creation are digests.
import { createHash } from 'node:crypto';
import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { foldCase } from '../../core/text.ts';
import { seesTask } from '../../core/visibility.ts';
import type { IncomingTask } from './incoming.ts';
import { mapInTurns } from './pace.ts';

interface Marks {
  key: string;
  title: string;
  created: string;
}

type Earlier = Marks & { id: number; backlog: string };
type Marked = Marks & { task: IncomingTask };

const digest = (text: string) => createHash('sha256').update(text).digest('base64url').slice(0, 8);

const marksOf = (task: IncomingTask): Marked => ({
  task,
  key: /^[\w.-]{1,100}$/.test(task.key) ? task.key : digest(task.key),
  title: digest(foldCase(task.title)),
  created: digest(String(task.created_at?.getTime())),
});

const whole = ({ key, title, created }: Marks) => `${key}:${title}:${created}`;

/** Within one backlog, the surest first: unchanged, given a new title, a new date, or a new id. */
const LIKENESSES: ((marks: Marks) => string)[] = [
  whole,
  ({ key, created }) => `${key}:${created}`,
  ({ key, title }) => `${key}:${title}`,
  ({ title, created }) => `${title}:${created}`,
];

function grouped<Item>(items: Item[], by: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const key = by(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** So many tasks are not all given new titles at once: another backlog has taken their place. */
const TOO_MANY_TO_RENAME = 3;

/** The backlog from this place, or else one of which most tasks are here unchanged: it has been moved or cloned. */
function backlogOf(place: string, known: Map<string, Earlier[]>, incoming: Marked[]): string {
  const titles = new Set(incoming.map(({ title }) => title));
  const isReplaced = (tasks: Earlier[] = []) =>
    tasks.length >= TOO_MANY_TO_RENAME && !tasks.some(({ title }) => titles.has(title));
  let here = place;
  while (isReplaced(known.get(here))) here = digest(here);
  if (known.has(here)) return here;
  const present = new Set(incoming.map(whole));
  const alike = [...known]
    .map(([backlog, tasks]) => ({
      backlog,
      size: tasks.length,
      same: tasks.filter((task) => present.has(whole(task))).length,
    }))
    .filter(({ size, same }) => same * 2 > size)
    .sort((a, b) => b.same - a.same);
  return alike[0]?.backlog ?? here;
}

/** The id of each task that is here already, and a `source` for each of the others. Needs the graph lock. */
export async function recognise(
  ctx: Context,
  format: string,
  origin: string | undefined,
  tasks: IncomingTask[],
) {
  const { db, caller } = ctx;
  const rows = await db.rows(sql<{ id: number; source: string; visible: boolean | null }>`
    select t.id, t.source, ${seesTask(caller, 't')} as visible from tasks t
    where t.workspace_id = ${caller.workspaceId} and t.source is not null and starts_with(t.source, ${`${format}:`})
    order by t.id desc`);
  const visible = await mapInTurns(
    rows.filter((row) => row.visible),
    ({ id, source }): Earlier => {
      const [, backlog = '', key = '', title = '', created = ''] = source.split(':');
      return { id, backlog, key, title, created };
    },
  );
  const known = grouped(visible, (task) => task.backlog);
  let unmatched = await mapInTurns(tasks, marksOf);
  // With no origin, only the tasks themselves can say which backlog this is.
  const place = digest(`${caller.personId} ${origin ?? unmatched.map(whole).join()}`);
  const backlog = backlogOf(place, known, unmatched);

  const earlier = new Map<IncomingTask, number>();
  let unclaimed = known.get(backlog) ?? [];
  for (const likeness of LIKENESSES) {
    if (unclaimed.length === 0) break;
    const candidates = grouped(unclaimed, likeness);
    await mapInTurns(unmatched, (marked) => {
      const match = candidates.get(likeness(marked))?.pop();
      if (match) earlier.set(marked.task, match.id);
    });
    unmatched = unmatched.filter(({ task }) => !earlier.has(task));
    unclaimed = [...candidates.values()].flat();
  }

  const taken = new Set(rows.map(({ source }) => source));
  const fresh = new Map<IncomingTask, string>();
  let twins = 0;
  await mapInTurns(unmatched, (marked) => {
    const plain = `${format}:${backlog}:${whole(marked)}`;
    let source = plain;
    while (taken.has(source)) source = `${plain}:${++twins}`;
    taken.add(source);
    fresh.set(marked.task, source);
  });
  return { earlier, fresh };
}
