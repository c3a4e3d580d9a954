import { sql } from 'kysely';
import type { Criterion } from '../../../../db/shapes.ts';
import type { Context } from '../../../core/context.ts';
import { Obstacle } from '../../../core/reversals.ts';
import {
  closeDecision,
  type Decision,
  decisionRef,
  lockDecisions,
  mayDecide,
  openDecisionsOf,
  reopenDecision,
} from '../../decisions/index.ts';
import {
  cutComment,
  indexTasks,
  isClosed,
  isStep,
  lockTaskById,
  moveBack,
  refreshAround,
  saveTask,
  type Task,
  taskRef,
  withFields,
} from '../../tasks/index.ts';
import { removeProject, removeTask } from './additions.ts';
import type { Change } from './changes.ts';
import { oldAssignment, restoreField } from './fields.ts';
import type { Part } from './parts.ts';
import { REVERSALS } from './reversals.ts';

/** Undo runs newest first. If the task is still done or in review, its completion was kept, so its ticks are too. */
function keepProof(task: Task): void {
  if (task.status === 'done')
    throw new Obstacle(`It is part of the proof of ${taskRef(task)}, which is done.`);
}

/**
 * Reverses parts one at a time. Decisions and the log wait for `finish`, so that a question which was
 * asked and withdrawn is not sent again on the way back, and a task's thread gains one line.
 */
export class Reversal {
  private readonly ctx: Context;
  /** The decision that each call withdrew from under a parked task. */
  private readonly unparked: Map<number, number | null>;
  /** For each task, the names of what has been put back. */
  private readonly restored = new Map<number, Set<string>>();
  /** For each task whose status went back, the decision that it is then parked on. */
  private readonly parkedOn = new Map<number, number | null>();
  /** Whether each question that parks nothing is to be open. */
  private readonly asides = new Map<number, boolean>();
  private undidOwn = false;

  constructor(ctx: Context, chosen: Change[]) {
    this.ctx = ctx;
    const withdrawals = chosen.filter(({ type, blocking }) => blocking && type === 'decision.withdrawn');
    this.unparked = new Map(withdrawals.map(({ call, decision_id }) => [call, decision_id]));
  }

  async reverse(change: Change, part: Part): Promise<void> {
    if (part.kind === 'own') {
      await REVERSALS[change.type]?.reverse(this.ctx, part.before);
      this.undidOwn = true;
      return;
    }
    if (part.kind === 'project') return removeProject(this.ctx, change);
    const task = change.task_id === null ? undefined : await lockTaskById(this.ctx, change.task_id);
    if (part.kind === 'question') return this.reverseAside(change, task);
    if (!task) return;
    this.checkMayDecide(await this.decisionsMovedBy(change, part, task));
    await this.reverseOnTask(task, part);
    if (part.kind === 'creation' || part.kind === 'return') this.parkedOn.set(task.id, null);
    if (part.name === 'status') this.parkedOn.set(task.id, this.unparked.get(change.call) ?? null);
    const [field = ''] = part.name.split('/');
    this.restored.getOrInsert(task.id, new Set()).add(field);
  }

  /** The decisions that reversing the part would withdraw or open again. */
  private async decisionsMovedBy({ call }: Change, { kind, name }: Part, task: Task): Promise<Decision[]> {
    if (kind === 'creation' || kind === 'return') return openDecisionsOf(this.ctx, task);
    if (name !== 'status' || !task.has_decisions) return [];
    return lockDecisions(
      this.ctx,
      sql`d.task_id = ${task.id} and (d.status = 'open' and d.blocking or d.id = ${this.unparked.get(call) ?? null})`,
    );
  }

  private checkMayDecide(decisions: Decision[]): void {
    const others = decisions.find((decision) => !mayDecide(this.ctx.caller, decision));
    if (others)
      throw new Obstacle(`${decisionRef(others)} is for its task's owner, or an owner of the workspace.`);
  }

  private async reverseOnTask(task: Task, { kind, name, before }: Part): Promise<void> {
    const { ctx } = this;
    switch (kind) {
      case 'creation':
      case 'return':
        return removeTask(ctx, task);
      case 'trash':
        if (task.parent_id !== null && (await lockTaskById(ctx, task.parent_id)).deleted_at)
          throw new Obstacle('Its parent is in the trash.');
        saveTask(ctx, task, { deleted_at: null });
        return refreshAround(ctx, task);
      case 'status': {
        if (task.parent_id !== null && isStep(task) && task.status === 'done')
          keepProof(await lockTaskById(ctx, task.parent_id));
        const assignment = await oldAssignment(ctx, task, before);
        await moveBack(ctx, task, { ...before, ...assignment });
        return 'for_agents' in assignment ? refreshAround(ctx, task) : undefined;
      }
      case 'comment':
        return cutComment(ctx, before.comment_id as number, before.length as number);
      case 'tick': {
        keepProof(task);
        const old = before.criteria as Criterion[];
        const restored = old.find(({ n }) => name === `criteria/${n}`);
        const criteria = task.criteria.map((now) => (now.n === restored?.n ? restored : now));
        return saveTask(ctx, task, { criteria });
      }
      default:
        return restoreField(ctx, task, before);
    }
  }

  private async reverseAside({ type, decision_id }: Change, task: Task | undefined): Promise<void> {
    const [decision] = await lockDecisions(this.ctx, sql`d.id = ${decision_id}`);
    if (!decision) return;
    this.checkMayDecide([decision]);
    const reopen = type === 'decision.withdrawn';
    if (reopen && task && (isClosed(task) || task.deleted_at)) throw new Obstacle('Its task is closed.');
    if (!reopen && !(this.asides.get(decision.id) ?? decision.status === 'open'))
      throw new Obstacle(decision.status === 'answered' ? 'It has been answered.' : 'It is no longer open.');
    this.asides.set(decision.id, reopen);
  }

  async finish(): Promise<void> {
    const { ctx } = this;
    if (this.undidOwn) ctx.record({ type: 'day.undone' });
    const withdrawn = { note: `${ctx.caller.name} undid it.` };
    for (const decision of await lockDecisions(ctx, sql`d.id = any(${[...this.asides.keys()]})`)) {
      const open = this.asides.get(decision.id);
      if (open && decision.status !== 'open') reopenDecision(ctx, decision);
      if (!open && decision.status === 'open') closeDecision(ctx, decision, 'withdrawn', withdrawn);
    }
    for (const [id, fields] of this.restored) {
      const task = await withFields(ctx, await lockTaskById(ctx, id));
      const parkedOn = this.parkedOn.get(id);
      for (const decision of parkedOn === undefined ? [] : await openDecisionsOf(ctx, task)) {
        if (task.deleted_at || (decision.blocking && decision.id !== parkedOn))
          closeDecision(ctx, decision, 'withdrawn', withdrawn);
      }
      for (const decision of parkedOn
        ? await lockDecisions(ctx, sql`d.id = ${parkedOn} and d.status <> 'open'`)
        : [])
        reopenDecision(ctx, decision);
      saveTask(ctx, task, { version: task.version + 1 });
      indexTasks(ctx, [task]);
      ctx.record({ type: 'task.undone', task_id: id, data: { fields: [...fields], status: task.status } });
    }
  }
}
