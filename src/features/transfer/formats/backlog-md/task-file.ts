import { clip } from '../../../../core/text.ts';
import type { IncomingTask, Warn } from '../../incoming.ts';
import type { Dates } from '../../reading/dates.ts';
import { commaSeparated, Fields, priorityOf } from '../../reading/fields.ts';
import type { Meaning } from '../../reading/statuses.ts';
import { readBody } from './body.ts';
import { readFields, splitFile } from './front-matter.ts';
import { keyOf, partsOf } from './ids.ts';

export const TASK_PATH = /^(archive\/)?(tasks|completed|drafts)\/(?:.*\/)?([^/]+)\.(?:md|markdown)$/i;

const FILE_NAME = /^([a-z]+-\d+(?:\.\d+)*)(?![\w.])[\s-]*(.*)$/i;

/** What a file without front matter says of itself. */
function handWritten(body: string): Fields {
  const fields = new Fields();
  fields.add('title', /^# +(\S.*)/m.exec(body)?.[1]);
  fields.add('status', /^(?:[-*] |## )?\**status\**(?::\**[ \t]*|\n+)(\S.*)/im.exec(body)?.[1]);
  fields.notes.push('it has no front matter, so it was read as a hand-written task.');
  return fields;
}

interface Board {
  byPlace(status: string): Meaning | undefined;
  dates: Dates;
}

export function readTaskFile(
  { path, text }: { path: string; text: string },
  { byPlace, dates }: Board,
  warn: Warn,
): IncomingTask | undefined {
  const leave = (why: string) => void warn({ name: path }, `not imported: ${why}.`);
  const [, archive, folderName, fileName = ''] = TASK_PATH.exec(path) ?? [];
  if (!folderName) return leave('it is not a task file');
  const [, idInName, titleInName] = FILE_NAME.exec(fileName) ?? [];
  const { yaml, body } = splitFile(text);
  const fields = yaml === undefined ? handWritten(body) : readFields(yaml, path);
  if (/^readme$/i.test(fileName) && fields.peek('id').length === 0) return undefined;
  if (!text.trim()) return leave('it is empty, or a link');
  if (yaml === undefined && !idInName) return leave('it has no front matter, and no id in its name');

  const folder = folderName.toLowerCase();
  const id = clip(fields.text('id') ?? idInName ?? fileName, 200);
  const [written] = fields.peek('status');
  const standing = fields.standing(folder === 'completed' ? 'done' : byPlace(written ?? ''));
  const finished = folder === 'completed' && standing.status !== 'cancelled';
  const numberedAsDraft = folder === 'drafts' || partsOf(id).prefix === 'draft';
  const key = keyOf(id, numberedAsDraft);
  const { description, criteria, comments } = readBody(body);
  if (fields.all('on_status_change').length > 0)
    fields.notes.push('its onStatusChange command was left behind. Nightdesk runs none.');
  if (/^## acceptance criteria.*\n\n[ \t]+[-*+] \[[ x]\]/im.test(description))
    fields.notes.push(
      'its indented checkboxes are not criteria to Backlog.md, and are kept in its description.',
    );
  return {
    name: path,
    ids: [id],
    key,
    rank: `${key} ${path}`,
    links: {
      parent: fields.all('parent_task_id', 'parent'),
      dependency: commaSeparated(fields.all('dependencies')),
      subtask: commaSeparated(fields.all('subtasks')),
    },
    title: fields.text('title') ?? (titleInName?.replaceAll('-', ' ').trim() || fileName),
    description,
    status: finished ? 'done' : standing.status,
    tentative: standing.tentative || numberedAsDraft || (yaml === undefined && !written),
    blocked_reason: finished ? undefined : (fields.text('blocked_reason') ?? standing.blocked_reason),
    archived: archive !== undefined,
    priority: fields.one('priority', priorityOf),
    labels: [
      ...commaSeparated(fields.all('labels')),
      ...(numberedAsDraft || standing.draft ? ['draft'] : []),
    ],
    references: fields.all('references', 'documentation'),
    criteria,
    comments: comments.map(({ author, created, body }) => {
      const at = created && dates.instant(created);
      return { author, at, body: created && !at ? `${body}\n\n(${created})` : body };
    }),
    due: fields.one('due_date', dates.due),
    created_at: fields.one('created_date', dates.instant),
    updated_at: fields.one('updated_date', dates.instant),
    closed_at: fields.one('completed_date', dates.instant),
    ...fields.left(),
  };
}
