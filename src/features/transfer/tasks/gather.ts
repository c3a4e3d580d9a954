// Gathers what a reader yields: puts the tasks in order, and finds the tasks that their links name.
import { createHash } from 'node:crypto';
import { Refusal } from '../../../core/errors.ts';
import { clip, foldCase, quote } from '../../../core/text.ts';
import { mapInTurns, pace } from '../../../platform/pace.ts';
import type { Finder, IncomingTask, Reader, Reading, Warn, WrittenLinks } from '../incoming.ts';
import { MOST_TASKS } from '../upload.ts';
import type { TaskBuffer } from './buffer.ts';

const MOST_LINKS = 1_000_000;

const tooMany = () =>
  new Refusal(
    'validation',
    `An import takes ${MOST_TASKS} tasks and ${MOST_LINKS} links at most, and this has more. Import it in parts.`,
  );

type Outlined = 'name' | 'ids' | 'key' | 'status' | 'tentative' | 'archived';

/** What it takes to number a task and to link it. All the rest waits in the buffer. */
export interface Entry extends Pick<IncomingTask, Outlined> {
  /** Digests of its title and its time of creation. */
  title: string;
  created?: string;
  /** A digest of its due date and description, where titles are reused and nothing says when it was made. */
  details?: string;
  /** It names a project or an assignee, which an import does not apply. */
  namesProject: boolean;
  namesAssignee: boolean;
  /** The writer drops the links that cannot stand. */
  parent?: Entry;
  depends_on: Entry[];
  /** Links to tasks that did not come with it. */
  missing?: [role: string, id: string][];
  /** Where its content is in the buffer, and how long that is. */
  buffered: number;
  size: number;
}

export type Content = Omit<IncomingTask, Outlined | 'links' | 'rank' | 'notes'>;

export const digest = (text: string) => createHash('sha256').update(text).digest('base64url').slice(0, 8);

interface Read {
  entry: Entry;
  /** As JSON, which takes a fifth of the room. */
  links: string;
  rank: string | undefined;
  version: string | undefined;
}

const names = ({ rest = [] }: Content, field: RegExp) => rest.some(([name]) => field.test(name));

async function outline(task: IncomingTask, reader: Reader, buffer: TaskBuffer, warn: Warn): Promise<Read> {
  const { name, ids, key, status, tentative, archived, links, rank, notes = [], ...content } = task;
  if (!content.title) notes.push('it has no title.');
  content.title ||= `Untitled (${name})`;
  const title = digest(foldCase(content.title));
  const json = JSON.stringify(content);
  const entry: Entry = {
    name: clip(name, 300),
    ids,
    key,
    status,
    tentative: tentative || (content.labels ?? []).includes('draft'),
    archived,
    title,
    created: content.created_at && digest(content.created_at),
    details:
      reader.reusesTitles && !content.created_at
        ? digest(`${content.due} ${content.description}`)
        : undefined,
    namesProject: names(content, /^project( name)?$/i),
    namesAssignee: names(content, /^(assignees?|assigned to|responsible)$/i),
    parent: undefined,
    depends_on: [],
    buffered: await buffer.put(json),
    size: json.length,
  };
  for (const note of notes) warn(entry, note);
  // Each number is led by its length, so that text sorts as numbers do.
  const inOrder = rank?.replace(/\d+/g, (digits) => String.fromCharCode(48 + digits.length) + digits);
  return {
    entry,
    links: JSON.stringify(links),
    rank: inOrder && `${inOrder} ${title}`,
    version: reader.versions && `${content.updated_at ?? ''} ${status} ${digest(json)}`,
  };
}

function newestVersions(all: Read[], warn: Warn): Read[] {
  const newest = new Map<string | undefined, Read>();
  for (const read of all) {
    const other = newest.get(read.entry.key);
    if (other) warn({ name: read.entry.name }, 'it comes more than once. Its newest version was taken.');
    if (!other || String(read.version) > String(other.version)) newest.set(read.entry.key, read);
  }
  return [...newest.values()];
}

/** A task's first id counts for more than another's second. */
async function exactFinder(entries: Entry[]): Promise<Finder<Entry>> {
  const named = new Map<string, { task: Entry; place: number; ambiguous: boolean }>();
  await mapInTurns(entries, (task) => {
    for (const [place, id] of task.ids.map(foldCase).entries()) {
      const other = named.get(id);
      if (!other || place < other.place) named.set(id, { task, place, ambiguous: false });
      else if (place === other.place) other.ambiguous = true;
    }
  });
  // A spreadsheet may have made 7 into 7.0, and people write #7.
  return (id) => named.get(foldCase(id)) ?? named.get(id.replace(/^#|\.0$/g, ''));
}

function resolveLinks({ entry, links: written }: Read, find: Finder<Entry>, warn: Warn): void {
  const links: WrittenLinks = JSON.parse(written);
  const resolve = (role: keyof WrittenLinks) =>
    (links[role] ?? []).flatMap((id) => {
      const found = find(id, entry);
      if (found?.ambiguous)
        warn(entry, `several tasks have the id of its ${role} ${quote(id)}. ${found.task.name} was taken.`);
      if (found) return [found.task];
      warn(entry, `its ${role} ${quote(id)} is not in this backlog, so the link was dropped.`);
      entry.missing ??= [];
      entry.missing.push([role, id]);
      return [];
    });
  const [parent, ...others] = new Set(resolve('parent'));
  for (const other of others)
    warn(entry, `it is not a subtask of ${other.name}, because a task has one parent.`);
  entry.parent = parent ?? entry.parent;
  entry.depends_on = entry.depends_on.concat(resolve('dependency'));
  for (const subtask of resolve('subtask')) subtask.parent ??= entry;
  for (const dependent of resolve('dependent')) dependent.depends_on.push(entry);
}

/** The tasks, in the order in which they are numbered. */
export async function gather(reader: Reader, reading: Reading, buffer: TaskBuffer): Promise<Entry[]> {
  const { upload, warn } = reading;
  let counted = 0;
  for await (const more of reader.count?.(reading) ?? []) {
    counted += more;
    if (counted > MOST_TASKS) throw tooMany();
  }
  let all: Read[] = [];
  let links = 0;
  for await (const task of reader.read(reading)) {
    for (const ids of Object.values(task.links)) links += ids?.length ?? 0;
    if (all.length === MOST_TASKS || links > MOST_LINKS) throw tooMany();
    await pace();
    all.push(await outline(task, reader, buffer, warn));
  }
  if (reader.versions) all = newestVersions(all, warn);
  // Those with no rank come last, as they were written.
  all.sort(({ rank: a = '\uffff' }, { rank: b = '\uffff' }) => Number(a > b) - Number(a < b));
  const entries = all.map(({ entry }) => entry);
  const find = await (reader.finder?.(entries, upload) ?? exactFinder(entries));
  await mapInTurns(all, (read) => resolveLinks(read, find, warn));
  return entries;
}
