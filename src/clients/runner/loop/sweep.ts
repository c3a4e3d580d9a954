// At each wake: saves what a killed runner left, and removes the worktrees that no task needs any more.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { nameOf, refIn } from '../git/layout.ts';
import type { Repository } from '../git/repository.ts';
import type { Worktree } from '../git/worktree.ts';
import type { Plan } from '../plan.ts';
import { deliverNotes, tellNow, unsavedWork } from './notes.ts';

/** What one call may ask about. */
const BATCH = 200;

/** The names of those worktrees whose tasks are closed or in the trash. */
async function ofEndedTasks({ server }: Plan, names: string[]): Promise<Set<string>> {
  const ended = new Set<string>();
  for (let from = 0; from < names.length; from += BATCH) {
    const tasks = names.slice(from, from + BATCH).map((name) => refIn(name) as string);
    for (const task of (await server.call('list_ended_tasks', { tasks })).items) ended.add(nameOf(task));
  }
  return ended;
}

async function tidy(worktree: Worktree, isNeeded: boolean, { say }: Plan): Promise<void> {
  using locked = worktree.tryLock();
  if (!locked || !worktree.exists) return;
  const { record, layout } = worktree;
  // A person keeps a worktree with `git worktree lock`.
  if (!isNeeded && !existsSync(join(layout.gitFolder, 'locked'))) {
    say(`Removing the worktree of ${refIn(worktree.name)}.`);
    const told = record.notes().length;
    await worktree.remove();
    // A task in the trash takes no comment, so the person is told here too.
    for (const { text } of record.notes().slice(told)) say(`${refIn(worktree.name)}: ${text}`);
  } else if (record.read().step) await worktree.save();
}

export async function sweep(plan: Plan, repository: Repository): Promise<void> {
  const names = repository.worktreeNames();
  if (names.length > 0) {
    const [ended, branches] = await Promise.all([
      ofEndedTasks(plan, names),
      repository.git.list([
        'for-each-ref',
        '--format=%(refname:lstrip=2)',
        'refs/heads/nightdesk',
        'refs/heads/nightdesk-*',
      ]),
    ]);
    for (const worktree of names.map((name) => repository.worktreeNamed(name))) {
      const isNeeded = !ended.has(worktree.name) && branches.includes(worktree.branch);
      await tidy(worktree, isNeeded, plan).catch((error) => {
        const text = unsavedWork(worktree, error);
        plan.say(`${refIn(worktree.name)}: ${text}`);
        return tellNow(plan.server, worktree, text);
      });
    }
  }
  for (const name of repository.namesWithNotes()) {
    const worktree = repository.worktreeNamed(name);
    using locked = worktree.tryLock();
    if (locked) await deliverNotes(plan.server, worktree, () => {});
  }
}
