// The watchdog's process: it keeps the last list that the runner sent, and works through it when the runner ends.
import { createInterface } from 'node:readline';
import { ask } from '../../cli/api.ts';
import { endProcessTree } from './process-tree.ts';
import type { CleanUp } from './watchdog.ts';

let last = '';
for await (const line of createInterface({ input: process.stdin })) last = line;
const { trees, worktrees, stop }: CleanUp = JSON.parse(last);

await Promise.all(trees.map(endProcessTree));
for (const { place, name } of worktrees) {
  const { Repository } = await import('../git/repository.ts');
  const worktree = new Repository(place).worktreeNamed(name);
  using locked = worktree.tryLock();
  // What fails here, the next run tries again and reports.
  if (locked) await worktree.save().catch(() => {});
}
// If the server is away, the leases run out by themselves.
if (stop) await ask({ ...stop, silenceMs: 10_000 }, 'stop_run', JSON.stringify(stop.input)).catch(() => {});
