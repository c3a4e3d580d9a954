// Brings a clone up to date: packages, then the build. Needs nothing but Node.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export const root = join(import.meta.dirname, '..');

/** Runs a program in the clone, and exits with its status if it fails. */
export function run(program: string, ...args: string[]): void {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: 'inherit' });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

export const tool = (name: string) => join(root, 'node_modules/.bin', name);

/** Imports a file of the clone now, after its packages are there. The type checker does not follow it. */
export const load = (path: string) => import(pathToFileURL(join(root, path)).href);

const changedAt = (...path: string[]) =>
  statSync(join(root, ...path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function sourceChangedAt() {
  const times = ['src', 'workers', 'db'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((file) =>
      changedAt(folder, file),
    ),
  );
  return Math.max(...times);
}

export function install(): void {
  if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
    console.error('Installing packages…');
    run('npm', 'ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error');
  }
}

export function ready(): void {
  install();
  if (changedAt('dist/.built') < sourceChangedAt()) {
    console.error('Building…');
    run(process.execPath, 'scripts/build.ts');
  }
}
