// A task's acceptance criteria, each under a number that lasts.
import type { Criterion, NewCriterion } from '../../../db/shapes.ts';
import type { Context } from '../../core/context.ts';
import type { WholeTask } from './edit.ts';

export const newCriterion = ({ caller }: Context, text: string): NewCriterion => ({
  text,
  met: false,
  ...(caller.kind === 'agent' && { by_agent: true }),
});

export const numbered = (criteria: NewCriterion[]): Criterion[] =>
  criteria.map((criterion, index) => ({ n: index + 1, ...criterion }));

export const highestNumber = (criteria: Criterion[]) => Math.max(0, ...criteria.map(({ n }) => n));

/** The task's criteria with these texts. One that was there before keeps its number, its tick and its evidence. */
export function editedCriteria(ctx: Context, task: WholeTask, texts: string[]): Criterion[] {
  const unused = [...task.criteria];
  let n = Math.max(task.highest_removed_criterion, highestNumber(task.criteria));
  return texts.map((text) => {
    const index = unused.findIndex((criterion) => criterion.text === text);
    const [kept] = index === -1 ? [] : unused.splice(index, 1);
    return kept ?? { n: ++n, ...newCriterion(ctx, text), added_at: task.now.toISOString() };
  });
}

export const criterionView = ({ n, text, met, added_at: _, ...rest }: Criterion) => ({
  n,
  text,
  met,
  ...rest,
});
