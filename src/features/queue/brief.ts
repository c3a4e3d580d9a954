// The brief: all that an agent with no memory needs, in one call.
import { sql } from 'kysely';
import type { Caller } from '../../core/caller.ts';
import { compact, flag, pick } from '../../core/compact.ts';
import type { Context } from '../../core/context.ts';
import { instant } from '../../core/local-time.ts';
import { pipelined } from '../../core/pipelined.ts';
import type { ReadOn } from '../../core/size.ts';
import { type DecisionRow, decisionStatus, outcomeView } from '../decisions/index.ts';
import { columns, criterionView, summaryView, type Task, taskRef } from '../tasks/index.ts';
import { advice } from './advice.ts';
import { type BriefRow, type Related, readBrief } from './brief-query.ts';
import { issueTaskKey } from './task-key.ts';
import { threadView } from './thread.ts';

const PLAIN = columns('shown', 'plain');

/** Questions keep their words. Only the newest plan or completion does, and an approved plan is shown as `plan`. */
function decisionsView(decisions: DecisionRow[], approved: DecisionRow | undefined) {
  return decisions.map((row) => {
    const newest = row === decisions.findLast(({ kind }) => kind === row.kind);
    const words = () => {
      if (row.kind === 'question')
        return row.status === 'open' ? row.content : { question: row.content.question };
      if (row.kind === 'permission') return row.used ? { tool: row.content.tool, used: true } : row.content;
      if (!newest || row === approved) return {};
      if (row.kind === 'plan') return row.content;
      return row.kind === 'completion' && row.choice === 'send_back' ? { summary: row.content.summary } : {};
    };
    return { ...decisionStatus(row), ...words(), ...outcomeView(row) };
  });
}

export function briefView(caller: Caller, task: BriefRow) {
  const subtasks = task.subtasks ?? [];
  const earlier = task.earlier ?? [];
  const decisions = task.decisions ?? [];
  const approved = task.plan_approved_at ? decisions.findLast((row) => row.kind === 'plan') : undefined;
  const related = (other: Related) => ({
    ref: taskRef(other),
    title: other.title,
    status: other.status,
    by_agent: flag(other.by_agent),
  });
  return {
    ...summaryView(caller, task),
    ...compact({
      agent_ok: task.agent_ok,
      blocked_reason: task.blocked_reason,
      ...pick(task, PLAIN),
      acceptance_criteria: task.criteria.map(criterionView),
      steps: subtasks.filter(({ step }) => step).map(related),
      subtasks: subtasks.filter(({ step }) => !step).map(related),
      depends_on: earlier.filter(({ direct }) => direct).map(taskRef),
      waiting_for: [
        ...earlier.filter(({ holds_up }) => holds_up).map(related),
        ...(task.stopped_above ?? []).map((above) =>
          compact({ ...related(above), archived: flag(above.archived) }),
        ),
      ],
      waited_for: earlier
        .filter(({ holds_up }) => !holds_up)
        .map((other) => compact({ ...related(other), summary: other.summary, links: other.links })),
      dependents: task.dependents?.map(related),
      plan: approved?.kind === 'plan' ? approved.content.plan : null,
      plan_approved_at: task.plan_approved_at && instant(task.plan_approved_at),
      decisions: decisionsView(decisions, approved),
      resume_note: task.resume_note,
      standing_answers: task.standing_answers,
      proof: task.proof,
      thread: task.thread?.map(threadView),
      lease_expires_at:
        task.held_by === null ? null : task.lease_expires_at && instant(task.lease_expires_at),
      created_at: instant(task.created_at),
      closed_at: task.closed_at && instant(task.closed_at),
      next: advice(caller, task),
    }),
  };
}

export type Brief = ReturnType<typeof briefView>;

/** What `next_task` and `claim_task` return for a task that the caller now holds. */
export function claimedBrief(ctx: Context, task: Task, withKey = false) {
  if (!task.claim_id) throw new Error('The task is not claimed.');
  const read = readBrief(ctx, sql`t.id = ${task.id}`, { known: task });
  return {
    task: pipelined(read.then((row) => briefView(ctx.caller, row as BriefRow))),
    claim_id: task.claim_id,
    ...(withKey && { key: issueTaskKey(ctx, task) }),
  };
}

/** A cut in a text field is read on from where it fell; one inside a list, from that field's start. */
export const readOnInBrief: ReadOn = ([, field, ...inside], offset) =>
  `read on with get_task, field "${field}", offset ${inside.length > 0 ? 0 : offset}`;
