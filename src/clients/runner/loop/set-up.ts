// Readies a task's files: `copy`, and then each command of `setup`.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Workplace } from '../config/workplace.ts';
import type { BaseCommit } from '../git/base.ts';
import { shortHash } from '../git/layout.ts';
import { copyFiles } from '../git/set-up.ts';
import type { Worktree } from '../git/worktree.ts';
import type { Launcher } from '../process/launcher.ts';
import type { Exit } from '../process/program.ts';

export interface FailedSetUp {
  exit?: Exit;
  fault: string;
}

/** It changes when the commands do, or a file that is copied. */
export function nameOfSetUp({ settings, cwd }: Workplace): string {
  const copied = settings.copy.map((path) => [
    path,
    statSync(join(cwd, path), { throwIfNoEntry: false })?.mtimeMs,
  ]);
  return shortHash(JSON.stringify([settings.setup, copied]));
}

export async function runSetUp(
  { settings }: Workplace,
  launcher: Launcher,
): Promise<FailedSetUp | undefined> {
  for (const line of settings.setup) {
    const exit = await launcher.command(line);
    if (!exit.ok) return { exit, fault: `The set-up command ${exit.how}: ${line}` };
  }
  return undefined;
}

async function copyInto(
  worktree: Worktree,
  { settings, cwd }: Workplace,
  base: BaseCommit,
): Promise<FailedSetUp | undefined> {
  if (settings.copy.length === 0) return undefined;
  const fault = (paths: string[], why: string) =>
    paths.length > 0
      ? { fault: `nightdesk.yaml says to copy ${paths.join(', ')}, which ${why}.` }
      : undefined;
  const paths = settings.copy.map((path) => worktree.place.prefix + path);
  const tracked = await worktree.git.list(['ls-tree', '--name-only', '-z', base.commit, '--', ...paths]);
  return (
    fault(tracked, 'git tracks. Name only files that it ignores') ??
    fault(copyFiles(settings.copy, cwd, worktree.cwd), `${cwd} does not have`)
  );
}

/** Does so unless the files have had this set-up, and notes what it made, which is never committed. */
export async function setUpWorktree(
  workplace: Workplace,
  worktree: Worktree,
  base: BaseCommit,
  launcher: Launcher,
) {
  const { settings } = workplace;
  const name = nameOfSetUp(workplace);
  if (worktree.record.read().setUp === name) return undefined;
  if (settings.setup.length + settings.copy.length > 0) await worktree.handOver('setup', base);
  const failed = (await copyInto(worktree, workplace, base)) ?? (await runSetUp(workplace, launcher));
  await worktree.endSetUp(failed ? undefined : name);
  return failed;
}
