import { sql } from 'kysely';
import { operation } from '../../core/operation.ts';
import { ref } from '../../core/refs.ts';
import { seesTask } from '../../core/visibility.ts';
import { noSuchTask, taskRef } from '../tasks/index.ts';
import { type BriefRow, readBrief } from './brief-query.ts';

/** Titles are text, so they must not become links, images or markup. */
const literal = (text: string) => text.replace(/[\\`*_[\]<>&~|]/g, '\\$&');

function standing(task: BriefRow, choice: string | null): string {
  if (task.plan_approved_at) return 'approved';
  if (task.status === 'plan_review') return 'waiting for review';
  return choice === 'revise' ? 'sent back' : 'not approved';
}

export const renderPlan = operation({
  name: 'render_plan',
  description: "Show the person a task's plan, steps and progress as Markdown.",
  returns: '{task, progress: {done, total}, url, markdown}',
  callers: 'anyone',
  toolset: 'work',
  effect: 'reads',
  input: { task: ref('task') },
  readOn: () => 'get_task has the whole plan',
  async run(ctx, input) {
    const task = await readBrief(
      ctx,
      sql`t.number = ${input.task} and ${seesTask(ctx.caller, 't')} and t.deleted_at is null`,
    );
    if (!task) throw noSuchTask(input.task);
    const plan = task.decisions?.findLast((decision) => decision.kind === 'plan');
    const proposed =
      task.status === 'plan_review'
        ? plan?.content.steps?.map((title) => ({ title, open: true }))
        : undefined;
    const steps = proposed ?? task.subtasks?.filter(({ status }) => status !== 'cancelled') ?? [];
    const progress = { done: steps.filter(({ open }) => !open).length, total: steps.length };
    const url = `${ctx.url}/t/${taskRef(task)}`;
    // The plan comes last: it is the part that may be long enough to be cut.
    const parts = [
      `## ${taskRef(task)}: ${literal(task.title)}`,
      `${steps.length > 0 ? `${progress.done} of ${progress.total} steps done` : 'No steps'} · [Open in Nightdesk](${url})`,
      steps.map(({ title, open }) => `- [${open ? ' ' : 'x'}] ${literal(title)}`).join('\n'),
      plan && `### The agent's plan (${standing(task, plan.choice)})\n\n${plan.content.plan}`,
    ];
    return {
      task: { ref: taskRef(task), status: task.status },
      progress,
      url,
      markdown: parts.filter(Boolean).join('\n\n'),
    };
  },
});
