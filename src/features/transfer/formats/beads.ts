// The issues.jsonl of beads, and of the tools that share its format.
import { Refusal } from '../../../core/errors.ts';
import { isRecord } from '../../../core/loose-input.ts';
import { quote } from '../../../core/text.ts';
import type { IncomingTask, Reader } from '../incoming.ts';
import { criteriaIn } from '../reading/criteria.ts';
import { Dates } from '../reading/dates.ts';
import { Fields, priorityOf } from '../reading/fields.ts';
import { isTooDeep, notJson, tooDeep } from '../reading/json.ts';
import { spelling } from '../reading/statuses.ts';
import { MOST_TASKS } from '../upload.ts';

const BLOCKING = ['blocks', 'conditionalblocks', 'waitsfor'];
const NOT_WORK = ['message', 'mergerequest', 'molecule', 'event', 'agent', 'role', 'gate', 'rig', 'convoy'];
/** Bookkeeping, and what a dump of every column has in place of nothing. */
const NOISE = /^(_type|content_hash|source_repo|compaction_level|original_size|\w+_count)$/;
const NOTHING: unknown[] = ['{}', '[]', false, 0, '0001-01-01T00:00:00Z'];

const MAY_BE_LEFT_OUT = /tombstone|"_type"\s*:\s*"(?!issue")/i;

const listed = (value: unknown) => (Array.isArray(value) ? value : []);

function readIssue(
  { dependencies, comments, priority, ...own }: Record<string, unknown>,
  dates: Dates,
): IncomingTask {
  const said = Object.entries(own).filter(([name, value]) => !NOISE.test(name) && !NOTHING.includes(value));
  // The tool leaves out a priority of 0, which is its highest.
  const fields = Fields.of({ ...Object.fromEntries(said), priority: priority ?? 0 });
  const id = fields.text('id') ?? '';
  const links = { parent: [] as string[], dependency: [] as string[] };
  for (const written of listed(dependencies)) {
    const edge = Fields.of(isRecord(written) ? written : { id: written });
    const [target = ''] = edge.all('depends_on_id', 'id');
    const [type = 'blocks'] = edge.all('type', 'dependency_type', 'dep_type');
    if (spelling(type) === 'parentchild') links.parent.push(target);
    else if (BLOCKING.includes(spelling(type))) links.dependency.push(target);
    else {
      fields.add(type, target);
      fields.notes.push(
        `its ${type} link to ${quote(target)} holds nothing up, and is kept in its description.`,
      );
    }
  }
  const type = fields.text('issue_type') ?? 'task';
  const isWork = !NOT_WORK.includes(spelling(type)) && !own.ephemeral && !own.wisp && !own.is_template;
  const standing = fields.standing();
  const until = dates.instant(fields.peek('defer_until')[0] ?? '');
  const deferred =
    until && Date.parse(until) > Date.now() ? `It was deferred until ${until.slice(0, 10)}.` : undefined;
  if (!isWork && standing.status !== 'done')
    fields.notes.push('it is not work to beads, so it is never assigned.');
  const created_at = fields.one('created_at', dates.instant);
  return {
    name: id,
    ids: [id],
    key: id,
    // Its ids are hashes, so the oldest comes first.
    rank: `${created_at} ${id}`,
    links,
    title: fields.text('title') ?? '',
    description: fields.document('description', { design: 'Design', notes: 'Notes' }),
    ...standing,
    tentative: standing.tentative || !isWork,
    blocked_reason: standing.blocked_reason ?? deferred,
    priority: fields.one('priority', (level) => priorityOf(level.replace(/^\d$/, 'p$&'))),
    labels: [...(type === 'task' ? [] : [type]), ...fields.all('labels')],
    references: fields.all('external_ref'),
    criteria: criteriaIn(fields.all('acceptance_criteria')),
    comments: listed(comments).map((written) => {
      const comment = Fields.of(isRecord(written) ? written : { text: written });
      const body = comment.all('text', 'body', 'content').join('\n\n');
      return { author: comment.text('author'), at: comment.one('created_at', dates.instant), body };
    }),
    due: fields.one('due_at', dates.due),
    created_at,
    updated_at: fields.one('updated_at', dates.instant),
    closed_at: fields.one('closed_at', dates.instant),
    ...fields.left(),
  };
}

function parse(name: string, line: string): Record<string, unknown> {
  let record: unknown;
  try {
    record = JSON.parse(line);
  } catch (error) {
    throw notJson(name, /^(<{7}|={7}|>{7})/.test(line) ? new Error('it marks a merge conflict') : error);
  }
  if (isTooDeep(record)) throw tooDeep(name);
  if (isRecord(record) && (record._type || (record.id && 'title' in record))) return record;
  throw new Refusal('validation', `${name} is not an issue of beads: it has no id, or no title.`);
}

export const beads: Reader = {
  format: 'beads',
  label: 'beads',
  versions: true,
  recognises: ({ paths }) => /\.(jsonl|ndjson)$/i.test(paths[0] ?? ''),
  async *count({ upload, path }) {
    if (upload.lineEnds < MOST_TASKS) return;
    for await (const lines of upload.lines(path))
      yield lines.filter((line) => line.trim() && !MAY_BE_LEFT_OUT.test(line)).length;
  },
  async *read({ upload, path, warn, timezone, dates: order }) {
    const dates = new Dates(timezone, order);
    const left = { 'deleted (tombstones)': 0, 'not issues, such as memories': 0 };
    let number = 0;
    for await (const lines of upload.lines(path))
      for (const line of lines) {
        number++;
        if (!line.trim()) continue;
        const record = parse(`${path}, line ${number},`, line);
        if ((record._type ?? 'issue') !== 'issue') left['not issues, such as memories']++;
        else if (spelling(String(record.status)) === 'tombstone') left['deleted (tombstones)']++;
        else yield readIssue(record, dates);
      }
    for (const [why, count] of Object.entries(left))
      if (count > 0)
        warn({ name: path }, `not imported, with their links: ${count} of its records that are ${why}.`);
  },
};
