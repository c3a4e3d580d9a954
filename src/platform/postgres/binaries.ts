import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { findOrInstall } from '../programs.ts';

export const OLDEST_POSTGRES = 15;
const PREFERRED = 18;

function packagedFolders(): string[] {
  const under = (parent: string, pattern: RegExp) =>
    (existsSync(parent) ? readdirSync(parent) : [])
      .filter((name) => pattern.test(name))
      .sort()
      .reverse()
      .map((name) => join(parent, name, 'bin'));
  return [
    ...under('/usr/lib/postgresql', /^\d+$/),
    ...under('/usr', /^pgsql-\d+$/),
    ...under('/opt/homebrew/opt', /^postgresql/),
    ...under('/usr/local/opt', /^postgresql/),
    ...under('/Applications/Postgres.app/Contents/Versions', /^\d+$/),
  ];
}

function majorVersion(folder: string): number {
  const { stdout } = spawnSync(join(folder, 'postgres'), ['--version'], { encoding: 'utf8' });
  return Number(/\d+/.exec(stdout ?? '')?.[0]);
}

/** The folder of Postgres's programs. Data opens only in the major version that made it. */
export function postgresBinaries(major?: number): string {
  return findOrInstall({
    name: 'postgres',
    folders: packagedFolders,
    suits: (folder) => (major ? majorVersion(folder) === major : majorVersion(folder) >= OLDEST_POSTGRES),
    packages: {
      conda: `postgresql=${major ?? PREFERRED}`,
      apt: major ? `postgresql-${major}` : 'postgresql',
      dnf: major ? `postgresql${major}-server` : 'postgresql-server',
      brew: `postgresql@${major ?? PREFERRED}`,
    },
  });
}
