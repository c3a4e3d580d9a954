// Where the real agent programs are, and what isolates them.
import { join } from 'node:path';
import { findOrInstall } from '../../src/platform/programs.ts';

/** The folder that has `claude` and `codex`, once install.ts has run. */
export const AGENTS_BIN = join(import.meta.dirname, 'node_modules/.programs');

/** The programs only ever run in a network namespace, which other systems lack. */
export const canRunAgents = process.platform === 'linux';

const systemProgram = (name, from) =>
  join(
    findOrInstall({
      name,
      folders: () => [],
      suits: () => true,
      packages: { conda: from, apt: from, dnf: from, brew: from },
    }),
    name,
  );

export const bwrap = () => systemProgram('bwrap', 'bubblewrap');
export const unshare = () => systemProgram('unshare', 'util-linux');
export const gitCrypt = () => systemProgram('git-crypt', 'git-crypt');
export const nsenter = () => systemProgram('nsenter', 'util-linux');
