import { clip, quote } from '../../../core/text.ts';
import type { IncomingTask, SourceFile, Warn } from '../incoming.ts';
import { readBody } from './body.ts';
import { instantOf, readDate } from './dates.ts';
import { type Fields, readFields, splitFile } from './front-matter.ts';
import { keyOf, partsOf } from './ids.ts';
import { isCommonStatus, type Meaning } from './statuses.ts';

export const TASK_PATH = /^(archive\/)?(tasks|completed|drafts)\/(?:.*\/)?([^/]+)\.(?:md|markdown)$/i;

const FILE_NAME = /^([a-z]+-\d+(?:\.\d+)*)(?![\w.])[\s-]*(.*)$/i;

const PRIORITIES = new Map(
  Object.entries({
    none: 0,
    lowest: 1,
    low: 1,
    medium: 2,
    normal: 2,
    high: 3,
    highest: 3,
    urgent: 3,
    critical: 3,
  }),
);

export interface TaskFile {
  id: string;
  task: IncomingTask;
  /** Ids, as they were written. */
  links: { parent?: string; dependencies: string[]; subtasks: string[] };
  /** Fields that a task has no place for. They end its description. */
  rest: Fields;
}

/** What a file without front matter says of itself. */
function handWritten(body: string): Fields {
  const title = /^# +(\S.*)/m.exec(body)?.[1];
  const status = /^(?:[-*] |## )?\**status\**(?::\**[ \t]*|\n+)(\S.*)/im.exec(body)?.[1];
  return new Map(
    Object.entries({ title, status }).flatMap(([name, value]) => (value ? [[name, [value]]] : [])),
  );
}

function standing(meaning: Meaning | undefined, written: string, folder: string, isDraft: boolean) {
  const finished = folder === 'completed' && meaning !== 'cancelled';
  const open = meaning === undefined || meaning === 'draft' || meaning === 'blocked';
  return {
    status: finished ? ('done' as const) : open ? ('not_started' as const) : meaning,
    tentative: isDraft || (!finished && meaning === undefined),
    blocked_reason:
      !finished && meaning === 'blocked' ? `Its status in Backlog.md was ${quote(written)}.` : undefined,
  };
}

const commaSeparated = (values: string[]) =>
  values
    .flatMap((value) => value.split(','))
    .map((value) => value.trim())
    .filter(Boolean);

export function readTaskFile(
  { path, text }: SourceFile,
  meaningOf: (status: string) => Meaning | undefined,
  warn: Warn,
): TaskFile | undefined {
  const [, archive, shelf = '', fileName = ''] = TASK_PATH.exec(path) ?? [];
  const [, idInName, titleInName] = FILE_NAME.exec(fileName) ?? [];
  const { yaml, body } = splitFile(text ?? '');
  const rest = yaml === undefined ? handWritten(body) : readFields(yaml, path);
  if (/^readme$/i.test(fileName) && !rest.has('id')) return undefined;
  if (!text?.trim() || (yaml === undefined && !idInName)) {
    const why = text?.trim() ? 'it has no front matter, and no id in its name' : 'it is empty, or a link';
    warn({ name: path }, `not imported: ${why}.`);
    return undefined;
  }

  const notes = yaml === undefined ? ['it has no front matter, so it was read as a hand-written task.'] : [];
  const all = (...names: string[]) =>
    names.flatMap((name) => {
      const values = rest.get(name) ?? [];
      rest.delete(name);
      return values;
    });
  /** A field's one value. If `read` makes nothing of it, the field stays among the rest. */
  function one<Value>(name: string, read: (text: string) => Value | undefined): Value | undefined {
    const [first, ...others] = rest.get(name) ?? [];
    if (first === undefined) return undefined;
    const value = read(first);
    if (value === undefined)
      notes.push(`its ${name} ${quote(first)} is unclear, and is kept in its description.`);
    else if (others.length > 0) notes.push(`it has more than one ${name}. The first was taken.`);
    else rest.delete(name);
    return value;
  }

  const folder = shelf.toLowerCase();
  const id = one('id', String) ?? idInName ?? fileName;
  const written = one('status', String) ?? '';
  const meaning = written || yaml === undefined ? meaningOf(written) : 'not_started';
  const numberedAsDraft = folder === 'drafts' || partsOf(id).prefix === 'draft';
  const isDraft = numberedAsDraft || meaning === 'draft';
  const { description, criteria, comments } = readBody(body);
  const task: IncomingTask = {
    name: path,
    key: keyOf(id, numberedAsDraft),
    title: one('title', String) ?? (titleInName?.replaceAll('-', ' ').trim() || fileName),
    description,
    ...standing(meaning, written, folder, isDraft),
    archived: archive !== undefined,
    priority: one('priority', (word) => PRIORITIES.get(word.toLowerCase())) ?? 0,
    labels: [...commaSeparated(all('labels')), ...(isDraft ? ['draft'] : [])],
    references: all('references', 'documentation'),
    criteria,
    comments: comments.map(({ author, created, body }) => {
      const at = instantOf(created && readDate(created));
      return { author, at, body: created && !at ? `${body}\n\n(${created})` : body };
    }),
    due: one('due_date', readDate),
    created_at: instantOf(one('created_date', readDate)),
    updated_at: instantOf(one('updated_date', readDate)),
    closed_at: instantOf(one('completed_date', readDate)),
    depends_on: [],
  };

  if (written && !/^(to ?do|in progress|done|draft)$/i.test(written)) rest.set('status', [written]);
  if (written && !isCommonStatus(written) && folder !== 'completed') {
    const read = meaning
      ? `was read as ${meaning.replace('_', ' ')}, by its place in config.yml`
      : 'is unknown, so it is open and unassigned';
    notes.push(`its status ${quote(written)} ${read}.`);
  }
  if (all('on_status_change').length > 0)
    notes.push('its onStatusChange command was left behind. Nightdesk runs none.');
  if (/^## acceptance criteria.*\n\n[ \t]+[-*+] \[[ x]\]/im.test(description))
    notes.push('its indented checkboxes are not criteria to Backlog.md, and are kept in its description.');
  for (const note of notes) warn(task, note);
  const links = {
    parent: one('parent_task_id', String) ?? one('parent', String),
    dependencies: commaSeparated(all('dependencies')),
    subtasks: commaSeparated(all('subtasks')),
  };
  return { id: clip(id, 200), task, links, rest };
}
