import { sql } from 'kysely';
import { z } from 'zod';
import type { DecisionContents } from '../../../db/shapes.ts';
import { compact } from '../../core/compact.ts';
import type { Context } from '../../core/context.ts';
import { DAY_MINUTES } from '../../core/day-clock.ts';
import { Refusal } from '../../core/errors.ts';
import { line, list, note } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { ref } from '../../core/refs.ts';
import { foldCase, quote } from '../../core/text.ts';
import { checkAssigned, claimOf, hold, outcome, wrapUp } from '../queue/index.ts';
import {
  checkWrite,
  claimIdArgument,
  governing,
  isClosed,
  lockTask,
  move,
  statusView,
  type Task,
  taskRef,
} from '../tasks/index.ts';
import { optionNamed } from './choices.ts';
import {
  checkRoomToAsk,
  type Decision,
  decisionRef,
  lockAsking,
  lockDecisions,
  openDecision,
  openDecisionsOf,
} from './decision.ts';
import { similarAnswers } from './similar.ts';
import { decisionStatus } from './view.ts';

type Question = DecisionContents['question'];

const option = z.preprocess(
  (value) => (typeof value === 'object' ? value : { label: String(value) }),
  z.object({ label: line(), consequence: line(2000).optional() }),
);

const input = {
  task: ref('task').optional(),
  question: note(),
  options: list(option, 4).min(2).optional(),
  recommendation: note().describe("With options, one's label"),
  reasoning: note(),
  blocking: z.boolean().optional().describe('false parks nothing'),
  expires_in_minutes: z
    .int()
    .min(1)
    .max(7 * DAY_MINUTES)
    .optional(),
  claim_id: claimIdArgument(),
};

type Input = z.output<z.ZodObject<typeof input>>;

function contentOf({ question, options: given, recommendation, reasoning }: Input): Question {
  if (!given) return { question, recommendation, reasoning };
  const options = given.map((option, index) => ({ id: `o${index + 1}`, ...option }));
  const labels = options.map(({ label }) => label);
  if (new Set(labels.map(foldCase)).size < labels.length) {
    throw new Refusal('validation', 'Two options have the same label. Give each its own.');
  }
  const chosen = optionNamed(options, recommendation, 'label');
  if (!chosen) {
    throw new Refusal(
      'validation',
      `recommendation must be the label or id of an option: ${labels.map(quote).join(', ')}.`,
    );
  }
  return { question, options, recommendation: chosen.label, recommended: chosen.id, reasoning };
}

const asks =
  ({ question }: Question) =>
  (decision: Decision) =>
    decision.kind === 'question' && foldCase(decision.content.question) === foldCase(question);

async function park(ctx: Context, task: Task, content: Question, input: Input) {
  checkAssigned(ctx, task);
  if (task.status === 'needs_input') {
    const open = (await openDecisionsOf(ctx, task)).find(({ blocking }) => blocking);
    if (open && asks(content)(open)) return { decision: open, ...outcome(ctx, task, undefined) };
    throw new Refusal(
      'conflict',
      `${taskRef(task)} is already parked on ${open && decisionRef(open)}. Withdraw that first, or ask with blocking: false.`,
    );
  }
  await hold(ctx, task, input);
  const claim = claimOf(task);
  const decision = await openDecision(ctx, {
    kind: 'question',
    content,
    task,
    minutes: input.expires_in_minutes,
  });
  await move(ctx, task, 'ask');
  return { decision, ...(await wrapUp(ctx, task, claim)) };
}

async function askAside(ctx: Context, task: Task | undefined, content: Question, input: Input) {
  if (task && isClosed(task)) {
    throw new Refusal(
      'conflict',
      `${taskRef(task)} is closed. Ask without a task, and name it in the question.`,
    );
  }
  if (task) await checkWrite(ctx, task, input.claim_id);
  const { actorId, projectId } = ctx.caller;
  lockAsking(ctx);
  const own = await lockDecisions(
    ctx,
    sql`d.asked_by = ${actorId} and d.status = 'open' and not d.blocking and d.task_id is not distinct from ${task?.id ?? null}
      and d.project_id is not distinct from ${task ? null : projectId}`,
  );
  const same = own.find(asks(content));
  if (!same) await checkRoomToAsk(ctx);
  const minutes = input.expires_in_minutes ?? DAY_MINUTES;
  const decision =
    same ?? (await openDecision(ctx, { kind: 'question', content, task, blocking: false, minutes }));
  return {
    decision,
    task: task && statusView(task),
    next: 'Nothing is parked. Go on, and read the answer later with get_decision.',
  };
}

export const askDecision = operation({
  name: 'ask_decision',
  description:
    'At a fork, or before anything costly, outward-facing or irreversible: ask the person. It parks the task; move on. The task returns with the answer.',
  returns: '{decision, task?, similar?, next}',
  callers: 'agents',
  toolset: 'work',
  forTaskKeys: true,
  effect: 'adds',
  input,
  async run(ctx, input) {
    const content = contentOf(input);
    const similar = await similarAnswers(ctx, input.question);
    const number = input.task ?? ctx.caller.claim?.task;
    const task = number === undefined ? undefined : await lockTask(ctx, number);
    const { decision, next, ...rest } =
      task && input.blocking !== false
        ? await park(ctx, await governing(ctx, task), content, input)
        : await askAside(ctx, task, content, input);
    const hint =
      similar.length > 0 && !ctx.caller.claim
        ? 'If a similar answer settles it, call withdraw_decision. Otherwise: '
        : '';
    const options =
      decision.kind === 'question' ? decision.content.options?.map(({ id, label }) => ({ id, label })) : null;
    return compact({
      decision: compact({ ...decisionStatus(decision), options }),
      ...rest,
      similar,
      next: hint + next,
    });
  },
});
