// A task starts from the work of the tasks that it waited for.
import { clip } from '../../../core/text.ts';
import type { Brief } from '../loop/claim.ts';
import { branchOf, type Repository } from './repository.ts';
import type { Worktree } from './worktree.ts';

const RESOLVE = {
  label: 'Let the agent resolve it',
  consequence: 'It starts with the conflict markers in place',
};
const SKIP = { label: 'Go on without that branch', consequence: 'The conflict is left for when you merge' };

/** Something that a person must settle before an agent can start, as the arguments of `ask_decision`. */
export interface Question {
  question: string;
  options?: object[];
  recommendation: string;
  reasoning: string;
}

/** A brief that was cut short ends its lists with a line of text, which has no ref. */
export const earlierTasks = (task: Brief) =>
  (task.waited_for ?? []).filter(({ ref, status }) => ref && status !== 'cancelled').map(({ ref }) => ref);

/** Merges their branches. Gives the files left in conflict for the agent, or the question to ask about them. */
export async function mergeEarlierWork(repository: Repository, worktree: Worktree, task: Brief) {
  const conflicts: string[] = [];
  for (const branch of earlierTasks(task).map(branchOf)) {
    const question = `${branch} conflicts with ${worktree.branch}, which builds on it. How should the work go on?`;
    const answer = task.decisions?.findLast(
      (asked) => 'question' in asked && asked.question === question,
    )?.answer;
    if (answer?.label === SKIP.label || !(await repository.has(branch))) continue;
    const files = await worktree.merge(branch, answer !== undefined);
    if (files.length > 0 && !answer) {
      const reasoning = `These files conflict: ${clip(files.join(', '), 2000)}. No agent has started, and you review its result as usual.`;
      return {
        question,
        options: [RESOLVE, SKIP],
        recommendation: RESOLVE.label,
        reasoning,
      } satisfies Question;
    }
    conflicts.push(...files);
  }
  return conflicts;
}
