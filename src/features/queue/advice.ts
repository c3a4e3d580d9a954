import type { Caller } from '../../core/caller.ts';
import { type DecisionRow, decisionRef } from '../decisions/index.ts';
import type { BriefRow } from './brief-query.ts';

const PARKED = 'It waits for a person. Call next_task for other work.';

function afterAnswer(last: DecisionRow | undefined, task: BriefRow): string {
  if (!last?.closed_at || !task.fresh_outcome) return '';
  const ref = decisionRef(last);
  if (last.status === 'expired') return `${ref} expired unanswered. `;
  if (last.status !== 'answered') return '';
  if (last.kind === 'permission') {
    if (last.used) return '';
    return last.choice === 'allow'
      ? `${ref} is allowed: call ${last.content.tool} with exactly its arguments. `
      : `${ref} is denied: do without that call. `;
  }
  if (last.choice === 'revise') return `Your plan was sent back: address the note on ${ref}. `;
  if (last.choice === 'send_back') return `Your work was sent back: address the note on ${ref}. `;
  return last.kind === 'plan'
    ? 'Your plan is approved: follow it. '
    : `${ref} is answered: follow the answer. `;
}

/** One line on what to do now, for an agent that has no prompt and no memory. */
export function advice(caller: Caller, task: BriefRow): string | undefined {
  if (caller.kind !== 'agent') return undefined;
  if (task.status === 'done' || task.status === 'cancelled') return 'Nothing: it is closed.';
  if (task.status !== 'not_started' && task.status !== 'in_progress') return PARKED;
  if (task.parent !== null && !task.for_agents && task.assignee === null) {
    return 'It is a step: whoever holds its parent ticks it with complete_task.';
  }
  if (!task.mine) {
    return task.ready
      ? 'Call claim_task before you work on it.'
      : 'It is not yours to work on now. Call next_task.';
  }

  const last = task.decisions?.findLast(({ blocking, kind }) => blocking && kind !== 'proposal');
  const lead = afterAnswer(last, task);
  const replan = task.fresh_outcome && last?.choice === 'revise';
  if ((task.needs_plan && !task.plan_approved_at) || replan)
    return `${lead}Call propose_plan before you do the work.`;
  const todo = [
    task.subtasks?.some(({ step, open }) => step && open) && 'tick each step with complete_task',
    task.criteria.some(({ met }) => !met) && 'tick criteria with check_criterion',
    `finish with ${task.agent_ok ? 'complete_task' : 'propose_completion'}`,
  ];
  return `${lead}Do the work, ${todo.filter(Boolean).join(', ')}. At a fork, ask_decision and move on.`;
}
