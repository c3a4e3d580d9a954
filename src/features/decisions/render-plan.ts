import { sql } from 'kysely';
import { compact, flag } from '../../core/compact.ts';
import { operation } from '../../core/operation.ts';
import { ref } from '../../core/refs.ts';
import { seesTask } from '../../core/visibility.ts';
import { type BriefRow, readBrief } from '../queue/index.ts';
import { noSuchTask, taskRef } from '../tasks/index.ts';

/** Titles are text, so they must not become links, images or markup. */
const literal = (text: string) => text.replace(/[\\`*_[\]<>&~|]/g, '\\$&');

function standing(task: BriefRow, choice: string | null) {
  if (task.plan_approved_at) return 'approved';
  if (task.status === 'plan_review') return 'waiting for review';
  return choice === 'revise' ? 'sent back' : 'not approved';
}

/** While a plan waits for review, its steps are shown in place of the task's. */
function stepsOf(task: BriefRow, planned: string[]) {
  const steps =
    task.status === 'plan_review' && planned.length > 0
      ? planned.map((title) => ({ title, open: true, by_agent: true }))
      : (task.subtasks ?? []).filter(({ status }) => status !== 'cancelled');
  return steps.map(({ title, open, by_agent }) =>
    compact({ title, done: flag(!open), by_agent: flag(by_agent) }),
  );
}

export const renderPlan = operation({
  name: 'render_plan',
  description: "Show the person a task's plan, steps and progress as Markdown.",
  returns:
    '`{task, progress: {done, total}, steps?, plan?: {standing, offset}, url, markdown}`. The plan starts at `offset` in `markdown`',
  callers: 'anyone',
  toolset: 'work',
  effect: 'reads',
  input: { task: ref('task') },
  app: 'plan-app',
  readOn: () => 'get_task has the whole plan',
  async run(ctx, input) {
    const task = await readBrief(
      ctx,
      sql`t.number = ${input.task} and ${seesTask(ctx.caller, 't')} and t.deleted_at is null`,
    );
    if (!task) throw noSuchTask(input.task);
    const plan = task.decisions?.findLast((decision) => decision.kind === 'plan');
    const steps = stepsOf(task, plan?.content.steps ?? []);
    const progress = { done: steps.filter(({ done }) => done).length, total: steps.length };
    const url = `${ctx.url}/t/${taskRef(task)}`;
    // The plan comes last: it is the part that may be long enough to be cut.
    const parts = [
      `## ${taskRef(task)}: ${literal(task.title)}`,
      `${steps.length > 0 ? `${progress.done} of ${progress.total} steps done` : 'No steps'} · [Open in Nightdesk](${url})`,
      steps.map(({ title, done }) => `- [${done ? 'x' : ' '}] ${literal(title)}`).join('\n'),
      plan && `### The agent's plan (${standing(task, plan.choice)})\n\n${plan.content.plan}`,
    ];
    const markdown = parts.filter(Boolean).join('\n\n');
    return compact({
      task: compact({
        ref: taskRef(task),
        title: task.title,
        status: task.status,
        by_agent: flag(task.by_agent),
      }),
      progress,
      steps,
      // An offset, so that an agent does not pay for the plan's text twice.
      plan: plan && {
        standing: standing(task, plan.choice),
        offset: markdown.length - plan.content.plan.length,
      },
      url,
      markdown,
    });
  },
});
