// What an agent may change about a task. Gates 3 and 4.
import { type RawBuilder, sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { mayDelegate } from '../../controls/index.ts';
import { governing } from '../claims.ts';
import type { WholeTask } from '../edit.ts';
import { withSubtasks } from '../readiness.ts';
import { isStep, type Task, type TaskChanges, taskRef } from '../task.ts';
import type { Edit } from './edit.ts';

/** Changes that reach the tasks below as well. */
const INHERITED = ['parent', 'project', 'depends_on', 'archived'];

const startsWith = (list: string[], head: string[]) => head.every((item, index) => list[index] === item);
const includes = (list: string[], part: string[]) => part.every((item) => list.includes(item));
const texts = (criteria: Task['criteria'] = []) => criteria.map(({ text }) => text);

function onlyAdds(task: WholeTask, field: string, changes: TaskChanges): boolean {
  switch (field) {
    case 'labels':
    case 'references':
      return includes(changes[field] ?? [], task[field]);
    case 'acceptance_criteria':
      return startsWith(texts(changes.criteria), texts(task.criteria));
    case 'blocked_reason':
      return true;
    default:
      return false;
  }
}

/** Whether the task, or any below it, meets `where`. */
async function anyInSubtree({ db }: Context, task: Task, where: RawBuilder<unknown>): Promise<boolean> {
  const subtree = withSubtasks(sql`select ${task.id}::bigint`);
  const { found } = await db.row(sql<{ found: boolean }>`
    select exists (select from tasks where id = any(${subtree}) and ${where}) as found`);
  return found;
}

/** Refuses an agent that would delete or restore anything but its person's own plain tasks. */
export async function guardTrash(ctx: Context, task: Task): Promise<void> {
  const { caller } = ctx;
  if (caller.kind !== 'agent') return;
  // A deleted task holds nothing up, so one that agents' work waits for is a gate too.
  const awaited = sql`exists (select from dependencies d where d.depends_on_id = tasks.id
    and (select guarded from tasks later where later.id = d.task_id))`;
  const gated = sql`(guarded or repeat is not null or status = 'proposed' or planner <> ${caller.personId} or ${awaited})`;
  const governor = await governing(ctx, task);
  if (!governor.guarded && governor.repeat === null && !(await anyInSubtree(ctx, task, gated))) return;
  throw new Refusal(
    'forbidden',
    `${taskRef(task)} repeats, is someone else's, or has to do with work for agents, so only a person deletes or restores it.`,
  );
}

/** Refuses an agent's edit that oversteps. `governor` is the task itself, or the one whose step it is. */
export async function guardEdit(
  ctx: Context,
  task: WholeTask,
  governor: Task,
  { fields }: Edit,
): Promise<void> {
  const refuse = (why: string) =>
    new Refusal('forbidden', `${why} If it must change, say so with ask_decision.`);
  if (fields.size === 0) return;
  if (task.status === 'proposed') {
    throw new Refusal(
      'forbidden',
      `A person decides on ${taskRef(task)} as it stands. Withdraw it and propose it anew.`,
    );
  }
  if (fields.get('assignee')?.for_agents && !mayDelegate(ctx)) ctx.needsPermission = true;
  if (fields.has('blocked_reason') && task.blocked_reason !== null && !task.blocked_by_agent) {
    throw refuse(`A person blocked ${taskRef(task)}, and only a person can lift or reword that.`);
  }

  // A step is ticked with no gate, so making someone else's task a step would be another door to done.
  const placed = { ...task, ...fields.get('parent'), ...fields.get('assignee') };
  const becomesStep = isStep(placed) && (fields.has('parent') || fields.has('assignee'));
  if (becomesStep && (await anyInSubtree(ctx, task, sql`created_by <> ${ctx.caller.actorId}`))) {
    throw refuse(`${taskRef(task)} is not your own, so you may not make it a step.`);
  }

  if (ctx.caller.claim && isStep(task) && !isStep(placed)) {
    throw refuse(`This key is for ${taskRef(governor)} alone, so ${taskRef(task)} stays its step.`);
  }

  const ownStep = isStep(task) && task.created_by === ctx.caller.actorId && !task.guarded;
  if ((task.guarded || governor.guarded) && !ownStep) {
    const [field] = [...fields].find(([field, changes]) => !onlyAdds(task, field, changes)) ?? [];
    if (field) {
      throw refuse(
        `A person gave ${taskRef(governor)} to agents, so you may not change ${field} on ${taskRef(task)}, only add criteria, steps, labels and references.`,
      );
    }
  } else if (
    task.has_subtasks &&
    (ownStep || INHERITED.some((field) => fields.has(field))) &&
    (await anyInSubtree(ctx, task, sql`guarded`))
  ) {
    throw refuse(`That would change a subtask of ${taskRef(task)} which a person gave to agents.`);
  }
}
