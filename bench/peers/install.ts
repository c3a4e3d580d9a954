import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { installed } from './launch.ts';

/** Installs the peers the first time that they are asked for. None of their install scripts runs. */
export function installPeers() {
  if (existsSync(installed('.package-lock.json'))) return;
  const options = ['--ignore-scripts', '--legacy-peer-deps', '--no-package-lock', '--no-audit', '--no-fund'];
  execFileSync('npm', ['install', ...options], { cwd: import.meta.dirname, stdio: ['ignore', 2, 2] });
}
