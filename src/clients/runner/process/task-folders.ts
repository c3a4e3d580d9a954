// The folders that one task's programs work in.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { THIS_PROGRAM } from '../../../platform/package.ts';
import { shellWord } from '../../../platform/shell.ts';
import type { Workplace } from '../config/workplace.ts';
import { remove, writeNew } from '../git/files.ts';
import { privateFolderIn } from '../git/layout.ts';
import type { Worktree } from '../git/worktree.ts';

export interface TaskFolders extends Disposable {
  /** Absent outside git. */
  worktree: Worktree | undefined;
  /** Where its programs start. */
  cwd: string;
  temporary: string;
  /** For the agent program's settings and state. */
  agent: string;
  /** Read-only. It has a `nightdesk` that is this very one. */
  bin: string;
}

/** No other task can read them. The agent's state stays as long as the worktree does. Disposing of them deletes the rest. */
export function makeTaskFolders(
  workplace: Workplace,
  name: string,
  worktree: Worktree | undefined,
): TaskFolders {
  const own = worktree?.layout.privateFolder ?? privateFolderIn(workplace.store, name);
  const [temporary, agent, bin] = [join(own, 'tmp'), join(own, 'agent'), join(own, 'bin')];
  remove(temporary);
  for (const folder of [temporary, agent, bin]) mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeNew(join(bin, 'nightdesk'), `#!/bin/sh\nexec ${THIS_PROGRAM.map(shellWord).join(' ')} "$@"\n`, 0o700);
  return {
    worktree,
    cwd: worktree?.cwd ?? workplace.cwd,
    temporary,
    agent,
    bin,
    [Symbol.dispose]: () => remove(worktree ? temporary : own),
  };
}
