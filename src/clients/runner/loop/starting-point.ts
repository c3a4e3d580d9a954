// Brings a task's worktree to where its agent starts: its own work, the base, and all that it waited for.
import { clip } from '../../../core/text.ts';
import type { BaseCommit } from '../git/base.ts';
import { type Question, startingPoint } from '../git/dependencies.ts';
import { nameOf } from '../git/layout.ts';
import { withMarkers } from '../git/merge.ts';
import type { Repository } from '../git/repository.ts';
import { sideBranch } from '../git/stray-commits.ts';
import type { Worktree } from '../git/worktree.ts';
import type { Server } from '../server.ts';
import type { Claim } from './claim.ts';
import { nameOfSetUp } from './set-up.ts';

interface Setting {
  server: Server;
  claim: Claim;
  repository: Repository;
  /** The caller holds its lock. */
  worktree: Worktree;
  base: BaseCommit;
  stop: AbortSignal;
}

/** The tasks that it waited for, once all of their work is on their branches. */
async function savedEarlierTasks({ server, claim, repository, stop }: Setting) {
  const { items } = await server.call('list_earlier_tasks', {
    task: claim.task.ref,
    ids: claim.workplace.known.ids,
  });
  for (const worktree of items.map((task) => repository.worktreeNamed(nameOf(task)))) {
    if (!worktree.exists) continue;
    // An agent gives its outcome before it exits, and its runner holds the lock until the work is saved.
    using _lock = await worktree.lock(stop);
    await worktree.save();
  }
  return items;
}

/** Gives the files that the agent must resolve, or a question for the person. */
export async function goToStartingPoint(setting: Setting): Promise<string[] | Question> {
  const { claim, repository, worktree, base } = setting;
  const { task } = claim;
  const { branch, record } = worktree;
  record.update({ message: `${task.ref}: ${clip(task.title, 200)}` });
  // What a person has done there, or what a runner that was killed has left.
  await worktree.save();
  const user = await worktree.branchUser();
  if (user) {
    return {
      question: `${branch} is checked out in ${user}, where the agent may not work. Can you switch to another branch there?`,
      recommendation: 'I have switched',
      reasoning: 'Git lets one folder at a time have a branch.',
    };
  }
  const earlier = await savedEarlierTasks(setting);
  const tip = await repository.git.commitOf(`refs/heads/${branch}`);
  // Work that was done in another clone comes by a remote.
  const own =
    tip ?? (claim.movedFrom || record.read().moved ? (await repository.findBranch(task))?.commit : undefined);
  if (claim.movedFrom && !own) {
    record.update({ moved: true });
    return {
      question: `${task.ref} was last worked in ${claim.movedFrom}, and ${branch} is not here. Can you bring that branch here?`,
      recommendation: 'Go on',
      reasoning: 'Push it there and fetch it here, and then answer. Without it, the agent starts afresh.',
    };
  }
  const start = await startingPoint(repository, task, worktree, own, base, earlier);
  if ('question' in start) return start;

  const unresolved = await withMarkers(repository.git, start.commit, record.read().conflicts);
  const conflicts = [...new Set([...unresolved, ...start.conflicts])];
  record.update({ conflicts });
  if (start.replaced) {
    const kept = await sideBranch(repository.git, branch, start.replaced);
    record.note(
      `${base.name} has dropped commits that ${branch} was built on, so the task's changes were moved onto it as one commit. The old commits are kept on ${kept}.`,
    );
    record.update({ replaced: [...record.read().replaced, start.replaced] });
  }
  await worktree.checkOut(start.commit, nameOfSetUp(claim.workplace));
  await worktree.attach(start.commit, tip);
  record.update({ base: base.commit, moved: undefined });
  return conflicts;
}
