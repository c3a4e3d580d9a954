// The programs that the sandbox is made of on Linux. macOS has its own.
import { join } from 'node:path';
import { findOrInstall } from '../../../platform/programs.ts';

export type Tools = Partial<Record<'bwrap' | 'socat' | 'rg', string>>;

function pathOf(name: string, inPackage: string): string {
  const packages = { conda: inPackage, apt: inPackage, dnf: inPackage, brew: inPackage };
  return join(findOrInstall({ name, folders: () => ['/usr/bin'], suits: () => true, packages }), name);
}

/** Installs those that this machine lacks. */
export const findTools = (): Tools =>
  process.platform === 'linux'
    ? { bwrap: pathOf('bwrap', 'bubblewrap'), socat: pathOf('socat', 'socat'), rg: pathOf('rg', 'ripgrep') }
    : {};
