// Task Master's tasks.json, with tags or without.
import { Refusal } from '../../../core/errors.ts';
import { isRecord } from '../../../core/loose-input.ts';
import { sum } from '../../../core/shares.ts';
import type { IncomingComment, IncomingTask, Reader } from '../incoming.ts';
import { criteriaIn } from '../reading/criteria.ts';
import { Dates } from '../reading/dates.ts';
import { commaSeparated, Fields, priorityOf } from '../reading/fields.ts';
import { valuesIn } from '../reading/json.ts';
import { MOST_TASKS, occurrencesIn, storable } from '../upload.ts';

const USUAL_TAG = 'master';
const LOG_START = /<info added on ([^<>\n]{1,60})>/;
const LOG_END = /<\/info added on [^<>\n]{1,60}>/;

/** Lifts the progress logs out of a task's details. */
function liftLogs(fields: Fields, dates: Dates): IncomingComment[] {
  const [before, ...parts] = fields.all('details').join('\n\n').split(LOG_START);
  const logs: IncomingComment[] = [];
  fields.add('details', before);
  for (let at = 0; at < parts.length; at += 2) {
    const [body = '', ...after] = (parts[at + 1] ?? '').split(LOG_END);
    logs.push({ at: dates.instant(parts[at] ?? ''), body: body.trim() });
    fields.add('details', after.join(''));
  }
  return logs;
}

interface Place {
  tag: string;
  /** Among its siblings, from 1. */
  position: number;
  parent?: { number: string; priority?: number };
  /** The numbers of its siblings. */
  siblings?: Set<string>;
}

/** A subtask's own number, which may be written with its parent's before it. */
const lastPart = (id: unknown) => String(id).trim().replace(/^.*\./, '');

function* readTask(record: unknown, place: Place, dates: Dates): Generator<IncomingTask> {
  const { tag, parent, siblings } = place;
  const { subtasks, ...own } = isRecord(record) ? record : { title: record };
  const fields = Fields.of(own);
  const written = fields.text('id') ?? String(place.position);
  const number = parent ? `${parent.number}.${lastPart(written)}` : written;
  const inTag = (id: string) => (tag === USUAL_TAG ? id : `${tag}/${id}`);
  // The nesting is to be trusted, and these are not.
  fields.all('parent_id', 'parent_task_id', 'is_subtask');
  // A subtask means a sibling by a bare number, though the tool takes 100 and over for tasks.
  const meant = (id: string) =>
    parent && (siblings?.has(id) || /^\d\d?$/.test(id)) ? `${parent.number}.${id}` : id;
  const priority = fields.one('priority', priorityOf) ?? parent?.priority;
  const comments = liftLogs(fields, dates);
  yield {
    name: `task ${inTag(number)}`,
    // An id that is a word is also used by itself.
    ids: /^[\d.]+$/.test(written) ? [inTag(number)] : [inTag(number), inTag(written)],
    key: `${tag}.${number}`,
    rank: `${tag === USUAL_TAG ? '' : tag} ${number}`,
    links: {
      parent: parent && [inTag(parent.number)],
      dependency: commaSeparated(fields.all('dependencies')).map((id) => inTag(meant(id))),
    },
    title: fields.text('title') ?? '',
    description: fields.document('description', { details: 'Details', test_strategy: 'Test strategy' }),
    ...fields.standing(),
    priority,
    labels: [...(tag === USUAL_TAG ? [] : [tag]), ...fields.all('labels', 'tags')],
    criteria: criteriaIn(fields.all('acceptance_criteria')),
    comments,
    due: fields.one('due_date', dates.due),
    created_at: fields.one('created_at', dates.instant),
    updated_at: fields.one('updated_at', dates.instant),
    closed_at: fields.one('completed_at', dates.instant),
    ...fields.left(),
  };
  const below = Array.isArray(subtasks) ? subtasks : Object.values(isRecord(subtasks) ? subtasks : {});
  const numbers = new Set(below.map((subtask, index) => lastPart(subtask?.id ?? index + 1)));
  for (const [index, subtask] of below.entries())
    yield* readTask(
      subtask,
      { tag, position: index + 1, parent: { number, priority }, siblings: numbers },
      dates,
    );
}

/** `$.tasks.*` also finds the tasks of a tag that is itself called "tasks", as one list. */
const TASKS = { paths: ['$.tasks.*', '$.*.tasks.*'], numbersAsText: true };

const countWithSubtasks = (task: unknown): number =>
  isRecord(task) ? 1 + (Array.isArray(task.subtasks) ? sum(task.subtasks.map(countWithSubtasks)) : 0) : 0;

export const taskMaster: Reader = {
  format: 'task-master',
  label: 'Task Master',
  recognises: ({ paths }) => /\.json$/i.test(paths[0] ?? ''),
  async *count({ upload, path }) {
    let objects = 0;
    for await (const piece of upload.text(path)) objects += occurrencesIn(piece, '{');
    if (objects <= MOST_TASKS) return;
    for await (const found of valuesIn(path, upload.text(path), TASKS))
      yield sum(
        found
          .filter(({ under }) => typeof under.at(-1) === 'number')
          .map(({ value }) => countWithSubtasks(value)),
      );
  },
  async *read({ upload, path, timezone, dates: order }) {
    const dates = new Dates(timezone, order);
    const positions = new Map<string, number>();
    for await (const found of valuesIn(path, upload.text(path), TASKS))
      for (const { under, value } of found) {
        if (typeof under.at(-1) !== 'number') continue;
        if (!isRecord(value) || !Object.keys(value).some((name) => /^(id|title)$/i.test(name)))
          throw new Refusal(
            'validation',
            `${path} is not Task Master's: it has a task with no id and no title.`,
          );
        const tag = under.length === 3 ? storable(String(under[0])) : USUAL_TAG;
        positions.set(tag, (positions.get(tag) ?? 0) + 1);
        yield* readTask(value, { tag, position: positions.get(tag) ?? 1 }, dates);
      }
  },
};
