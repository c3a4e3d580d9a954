// Turns update_task's arguments into exactly what would change.
import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import { z } from 'zod';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { LIMITS, line, list } from '../../../core/fields.ts';
import { seesTask } from '../../../core/visibility.ts';
import { findActor } from '../../people/index.ts';
import {
  criteria,
  distinct,
  labels,
  NOBODY,
  PLAIN_ARGUMENTS,
  readAssignee,
  references,
  taskArguments,
} from '../arguments.ts';
import { editedCriteria } from '../criteria.ts';
import type { WholeTask } from '../edit.ts';
import { DEFAULTS } from '../fields.ts';
import { cycleRefusal, lockDependencies } from '../graph.ts';
import { lockTask, lockTaskById, type Task, type TaskChanges, taskRef } from '../task.ts';
import { dueColumns, projectUnder } from './placement.ts';

const CLEARABLE = [
  ...PLAIN_ARGUMENTS,
  'acceptance_criteria',
  'references',
  'labels',
  'due',
  'project',
  'parent',
  'depends_on',
  'blocked_reason',
  'assignee',
] as const;

export const editArguments = {
  title: line().optional(),
  ...taskArguments,
  add_criteria: criteria().optional(),
  add_labels: labels().optional(),
  add_references: references().optional(),
  archived: z.boolean().optional(),
  clear_fields: list(z.enum(CLEARABLE)).optional(),
};

export type EditInput = z.output<z.ZodObject<typeof editArguments>>;

export interface Edit {
  /** The columns to write, under each field that changes. */
  fields: Map<string, TaskChanges>;
  /** The new parent, when it changes to one. */
  parent?: Task;
  dependencies?: { before: number[]; added: number[]; removed: number[] };
}

function withinLimit<Item>(name: string, items: Item[]): Item[] {
  if (items.length <= LIMITS.list) return items;
  throw new Refusal(
    'validation',
    `A task has ${LIMITS.list} ${name} at most, and this would make ${items.length}.`,
  );
}

/** Only dependencies that the caller can see are replaced. */
async function dependencyChanges(ctx: Context, task: Task, numbers: number[]) {
  const wanted = (await lockDependencies(ctx, numbers)).map(({ id }) => id);
  if (wanted.includes(task.id)) throw cycleRefusal([taskRef(task), taskRef(task)]);
  const present = await ctx.db.rows(sql<{ id: number; visible: boolean | null }>`
    select t.id, ${seesTask(ctx.caller, 't')} and t.deleted_at is null as visible
    from dependencies d join tasks t on t.id = d.depends_on_id where d.task_id = ${task.id}`);
  const before = present.map(({ id }) => id);
  const added = wanted.filter((id) => !before.includes(id));
  const removed = present.filter(({ id, visible }) => visible && !wanted.includes(id)).map(({ id }) => id);
  return added.length + removed.length > 0 ? { before, added, removed } : undefined;
}

export async function planEdit(ctx: Context, task: WholeTask, input: EditInput): Promise<Edit> {
  const edit: Edit = { fields: new Map() };
  /** An argument's value: `null` when it is cleared, `undefined` when it is left alone. */
  const given = <Name extends (typeof CLEARABLE)[number]>(name: Name) =>
    input.clear_fields?.includes(name) ? null : input[name];
  const set = (field: string, changes: TaskChanges, also?: TaskChanges) => {
    const differs = Object.entries(changes).some(
      ([column, value]) => value !== undefined && !isDeepStrictEqual(value, task[column as keyof WholeTask]),
    );
    if (differs) edit.fields.set(field, { ...changes, ...also });
  };
  const listOf = (
    name: 'labels' | 'references' | 'acceptance_criteria',
    old: string[],
    more: string[] = [],
  ) => {
    const base = given(name) === undefined ? old : (input[name] ?? []);
    return [...base, ...more.filter((item) => !base.includes(item))];
  };

  set('title', { title: input.title });
  for (const name of PLAIN_ARGUMENTS)
    set(name, { [name]: given(name) === null ? DEFAULTS[name] : input[name] });
  set('agent_ok', { agent_ok: input.agent_ok });
  set('needs_plan', { needs_plan: input.needs_plan });
  set(
    'blocked_reason',
    { blocked_reason: given('blocked_reason') },
    { blocked_by_agent: ctx.caller.kind === 'agent' },
  );
  set('labels', { labels: withinLimit('labels', distinct(listOf('labels', task.labels, input.add_labels))) });
  set('references', {
    references: withinLimit('references', listOf('references', task.references, input.add_references)),
  });
  const texts = listOf(
    'acceptance_criteria',
    task.criteria.map(({ text }) => text),
    input.add_criteria,
  );
  set('acceptance_criteria', { criteria: editedCriteria(ctx, task, withinLimit('criteria', texts)) });
  if (input.archived !== undefined)
    set('archived', { archived_at: input.archived ? (task.archived_at ?? task.now) : null });
  if (input.owner) set('owner', { owner_id: (await findActor(ctx, input.owner, 'person')).id });

  const [due, assignee, parentNumber, project, dependsOn] = [
    given('due'),
    given('assignee'),
    given('parent'),
    given('project'),
    given('depends_on'),
  ];
  if (due !== undefined) set('due', dueColumns(ctx, due));
  if (assignee !== undefined) set('assignee', assignee === null ? NOBODY : await readAssignee(ctx, assignee));
  if (parentNumber !== undefined || project !== undefined) {
    const kept =
      parentNumber === undefined && task.parent_id !== null ? await lockTaskById(ctx, task.parent_id) : null;
    const parent = typeof parentNumber === 'number' ? await lockTask(ctx, parentNumber) : kept;
    set('parent', { parent_id: parent?.id ?? null });
    set('project', { project_id: await projectUnder(ctx, parent, project, task.project_id) });
    if (parent && edit.fields.has('parent')) edit.parent = parent;
  }
  if (dependsOn !== undefined) edit.dependencies = await dependencyChanges(ctx, task, dependsOn ?? []);
  if (edit.dependencies) edit.fields.set('depends_on', {});
  return edit;
}
