// A task starts from the base, its own earlier work, and the code of every task that it waited for.
import type { Result } from '../../../contract.ts';
import type { Brief } from '../loop/claim.ts';
import type { BaseCommit } from './base.ts';
import { nameOf } from './layout.ts';
import { mergeCommits, wasCopiedInto } from './merge.ts';
import { droppedBase, type StartingPoint, withBase } from './own-work.ts';
import type { Repository } from './repository.ts';
import { listed } from './save.ts';
import type { Worktree } from './worktree.ts';

const RESOLVE = {
  label: 'Let the agent resolve it',
  consequence: 'It starts with the conflict markers in place',
};
const SKIP = { label: 'Go on without that branch', consequence: 'The conflict is left for when you merge' };
const LOOK_AGAIN = { label: 'I have brought it back', consequence: 'The runner looks for it again' };
const GO_ON = { label: 'Go on without it', consequence: 'The agent starts from the base as it is' };

export type EarlierTask = Result<'list_earlier_tasks'>['items'][number];

/** Something that a person must settle before an agent can start, as the arguments of `ask_decision`. */
export interface Question {
  question: string;
  options?: object[];
  recommendation: string;
  reasoning: string;
}

const answerTo = (task: Brief, question: string) =>
  task.decisions?.findLast((asked) => 'question' in asked && asked.question === question)?.answer;

/**
 * Whether the base has a squash of the task's work up to `tip`, perhaps with changes of the person's. The runner's
 * commits begin with their task's ref, and the message of a squash lists them.
 */
async function isNamedIn(
  { git }: Repository,
  base: string,
  task: EarlierTask,
  tip?: string,
): Promise<boolean> {
  const since = tip ? await git.run(['log', '-1', '--format=%cI', tip]) : task.created_at;
  const range = tip ? [base, `^${tip}`] : [base];
  return Boolean(
    await git.run(['rev-list', '-1', `--since=${since}`, `--grep=^[ *]*${task.ref}: `, ...range]),
  );
}

/** Sorts earlier tasks into the branches to merge, the commits that the base has as copies, and those that are lost. */
async function locate(repository: Repository, earlier: EarlierTask[], present: string[], base: string) {
  const { git } = repository;
  const branches: { name: string; commit: string; worktree: Worktree }[] = [];
  const copied: string[] = [];
  const lost: { task: EarlierTask; commit?: string }[] = [];
  // The newest first: once it is found, so is all that it was built on.
  for (const task of earlier.toReversed()) {
    const branch = await repository.findBranch(task);
    const worktree = repository.worktreeNamed(nameOf(task));
    const { saved } = worktree.record.read();
    const commit = branch?.commit ?? (saved && (await git.commitOf(saved)));
    if (!branch && !task.branch) continue;
    const isIn = async (commits: string[]) => {
      for (const holder of commits) if (commit && (await git.contains(holder, commit))) return true;
      return false;
    };
    if (await isIn([...present, ...copied])) continue;
    if (
      commit &&
      ((await isNamedIn(repository, base, task, commit)) || (await wasCopiedInto(git, base, commit)))
    )
      copied.push(commit);
    else if (branch) branches.unshift({ ...branch, worktree });
    else if (
      !(await isIn(branches.map((found) => found.commit))) &&
      !(await isNamedIn(repository, base, task))
    )
      lost.push({ task, commit });
  }
  return { branches, copied, lost };
}

/** The commit that a task starts from, or what to ask first. It changes no branch and no file. */
export async function startingPoint(
  repository: Repository,
  task: Brief,
  own: Worktree,
  tip: string | undefined,
  base: BaseCommit,
  earlier: EarlierTask[],
): Promise<StartingPoint | Question> {
  const { git } = repository;
  let { commit, conflicts, replaced } = await withBase(own, tip, base);
  const present = [commit, replaced ?? [], own.record.read().replaced].flat();
  const { branches, copied, lost } = await locate(repository, earlier, present, base.commit);

  for (const { task: missing, commit: last } of lost) {
    const question = `${task.ref} builds on ${missing.ref}, whose code was not found in ${base.name.replace(/^origin\//, '')} and whose branch is gone. How should the work go on?`;
    const answer = answerTo(task, question);
    if (answer && answer.label !== LOOK_AGAIN.label) continue;
    const how = last
      ? `\`git branch ${missing.branch} ${last.slice(0, 12)}\` brings it back.`
      : `Fetch or restore ${missing.branch}.`;
    const reasoning = `${how} If you merged it with changes of your own, go on without it. No agent has started.`;
    return { question, options: [LOOK_AGAIN, GO_ON], recommendation: LOOK_AGAIN.label, reasoning };
  }

  for (const branch of branches) {
    const question = `${branch.name} conflicts with ${own.branch}, which builds on it. How should the work go on?`;
    const answer = answerTo(task, question);
    if (answer?.label === SKIP.label) continue;
    // Git does not know a squashed commit for merged, and would find it in conflict with its own copy.
    for (const original of copied)
      if ((await git.contains(branch.commit, original)) && !(await git.contains(commit, original)))
        commit = await git.commitTree(
          `${commit}^{tree}`,
          [commit, original],
          `Record that ${base.name} has this work`,
        );
    const merged = await mergeCommits(git, commit, branch.commit, `Merge ${branch.name}`);
    if (merged.conflicts.length > 0 && !answer) {
      const reasoning = `These files conflict: ${listed(merged.conflicts)}. No agent has started, and you review its result as usual.`;
      return { question, options: [RESOLVE, SKIP], recommendation: RESOLVE.label, reasoning };
    }
    if (await droppedBase(branch.worktree, branch.commit, base))
      own.record.note(
        `${own.branch} builds on ${branch.name}, which has commits that ${base.name} has dropped.`,
      );
    commit = merged.commit;
    conflicts = [...conflicts, ...merged.conflicts];
  }
  return { commit, conflicts, replaced };
}
