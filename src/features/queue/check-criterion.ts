import { z } from 'zod';
import type { Criterion } from '../../../db/shapes.ts';
import { Refusal } from '../../core/errors.ts';
import { note, readAs } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { ref } from '../../core/refs.ts';
import { clip } from '../../core/text.ts';
import {
  claimIdArgument,
  governing,
  lockTask,
  renew,
  saveTask,
  statusView,
  type Task,
  taskRef,
} from '../tasks/index.ts';
import { hold } from './claim.ts';

function numbersOrAll(text: string): number[] | 'all' | undefined {
  const words = text
    .toLowerCase()
    .split(/[\s,#"[\]]+/)
    .filter(Boolean);
  if (words.join() === 'all') return 'all';
  return words.length > 0 && words.every((word) => /^\d{1,9}$/.test(word)) ? words.map(Number) : undefined;
}

// Declared as text, because some clients cannot send a union. A number or a list is read too.
const criterion = z
  .preprocess(
    (value) =>
      Array.isArray(value) ? value.map((item) => (typeof item === 'object' ? '?' : item)).join() : value,
    readAs('a number from 1, a list of them, or "all"', numbersOrAll),
  )
  .describe('"2", "1,3" or "all"');

/** One that a person added during the claim was not in the agent's brief, so `all` cannot mean it. */
const isKnownToHolder = ({ added_at, by_agent }: Criterion, held: Task | undefined) =>
  !held?.claimed_at || !added_at || by_agent || new Date(added_at) <= held.claimed_at;

function checkNumbers(task: Task, numbers: number[]): void {
  const present = task.criteria.map(({ n }) => n);
  const unknown = numbers.find((n) => !present.includes(n));
  if (unknown === undefined) return;
  const has =
    present.length === 0 ? 'It has none' : `It has ${clip(present.join(', '), 200)}, which get_task shows`;
  throw new Refusal('validation', `${taskRef(task)} has no criterion ${unknown}. ${has}.`);
}

export const checkCriterion = operation({
  name: 'check_criterion',
  description: 'Tick acceptance criteria that you have verified; met: false unticks.',
  returns: '{task, unmet: [{n, text}]}',
  callers: 'anyone',
  toolset: 'work',
  forTaskKeys: true,
  effect: 'sets',
  input: {
    task: ref('task'),
    criterion,
    met: z.boolean().optional(),
    evidence: note().optional(),
    claim_id: claimIdArgument(),
  },
  async run(ctx, { met = true, ...input }) {
    const task = await lockTask(ctx, input.task);
    const governor = ctx.caller.kind === 'agent' ? await governing(ctx, task) : undefined;
    if (governor) {
      await hold(ctx, governor, input);
      renew(ctx, governor);
    }
    const numbers =
      input.criterion === 'all'
        ? task.criteria.filter((criterion) => isKnownToHolder(criterion, governor)).map(({ n }) => n)
        : input.criterion;
    checkNumbers(task, numbers);

    const before = { criteria: task.criteria };
    const criteria = task.criteria.map((old) =>
      numbers.includes(old.n)
        ? { ...old, met, evidence: input.evidence ?? (met === old.met ? old.evidence : undefined) }
        : old,
    );
    saveTask(ctx, task, { criteria });
    ctx.record({
      type: 'task.checked',
      task_id: task.id,
      run_id: task.claim_run_id,
      data: { criteria: numbers, met },
      before,
    });
    const unmet = criteria.filter(({ met }) => !met).map(({ n, text }) => ({ n, text: clip(text, 200) }));
    return { task: statusView(task), unmet };
  },
});
