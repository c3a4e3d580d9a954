// Brings a clone up to date: packages, then the build. Needs nothing but Node.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('..', import.meta.url));

/** Runs a program in the clone, and exits with its status if it fails. */
export function run(program, ...args) {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit' });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

export const tool = (name) => join(root, 'node_modules/.bin', name);

const changedAt = (...path) => statSync(join(root, ...path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function sourceChangedAt() {
  const times = ['src', 'workers', 'db'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true }).map((file) => changedAt(folder, file)),
  );
  return Math.max(...times);
}

export function ready() {
  if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
    console.error('Installing packages…');
    run('npm', 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error');
  }
  if (changedAt('dist/.built') < sourceChangedAt()) {
    console.error('Building…');
    run(process.execPath, 'scripts/build.js');
  }
}
