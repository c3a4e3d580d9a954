// What `nightdesk init` proposes for a folder, from the files that it has.
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { dump } from 'js-yaml';
import { capitalized } from '../../../core/words.ts';
import { onPath } from '../../../platform/on-path.ts';
import { readIfThere } from '../git/files.ts';
import { checkoutAround } from './find.ts';

export interface Commands {
  setup: string[];
  checks: string[];
}

/** A project's files. */
interface Files {
  has(name: string): boolean;
  /** It is there, or in a folder above it in the repository, as a workspace's lock file is. */
  inherits(name: string): boolean;
  /** Empty if it is not there. */
  read(name: string): string;
}

const CHECK_NAMES = ['test', 'lint', 'typecheck'];

function scriptsOf({ read }: Files): Record<string, unknown> {
  try {
    return JSON.parse(read('package.json').replace(/^\ufeff/, '')).scripts ?? {};
  } catch {
    return {};
  }
}

function javascript(files: Files): Commands | undefined {
  const { has, inherits, read } = files;
  if (!has('package.json')) return undefined;
  const installs = {
    'pnpm-lock.yaml': 'pnpm install --frozen-lockfile',
    'yarn.lock': read('yarn.lock').includes('__metadata:')
      ? 'yarn install --immutable'
      : 'yarn install --frozen-lockfile',
    'bun.lock': 'bun install --frozen-lockfile',
    'package-lock.json': 'npm ci',
    'npm-shrinkwrap.json': 'npm ci',
  };
  const install =
    Object.entries(installs).find(([lock]) => inherits(lock))?.[1] ?? 'npm install --no-package-lock';
  const [tool] = install.split(' ');
  const scripts = scriptsOf(files);
  // `npm init` writes a test script that only fails.
  const names = CHECK_NAMES.filter(
    (name) => scripts[name] && !String(scripts[name]).includes('no test specified'),
  );
  return {
    setup: [install],
    checks: names.map((name) => (name === 'test' && tool !== 'bun' ? `${tool} test` : `${tool} run ${name}`)),
  };
}

function python({ has, read }: Files): Commands | undefined {
  if (!has('uv.lock') && !read('pyproject.toml').includes('[tool.uv')) return undefined;
  const tools = { pytest: 'uv run pytest', ruff: 'uv run ruff check' };
  const used = Object.entries(tools).filter(([name]) =>
    new RegExp(`["']${name}\\b`).test(read('pyproject.toml')),
  );
  return {
    setup: [has('uv.lock') ? 'uv sync --locked' : 'uv sync'],
    checks: used.map(([, command]) => command),
  };
}

const rust = ({ has }: Files) =>
  has('Cargo.toml')
    ? { setup: [has('Cargo.lock') ? 'cargo fetch --locked' : 'cargo fetch'], checks: ['cargo test'] }
    : undefined;

const go = ({ has }: Files) =>
  has('go.mod') ? { setup: ['go mod download'], checks: ['go test ./...', 'go vet ./...'] } : undefined;

const foldersUpFrom = (folder: string, top = checkoutAround(folder) ?? folder): string[] =>
  folder === top ? [folder] : [folder, ...foldersUpFrom(dirname(folder), top)];

export function proposeCommands(folder: string): Commands {
  const files: Files = {
    has: (name) => existsSync(join(folder, name)),
    inherits: (name) => foldersUpFrom(folder).some((above) => existsSync(join(above, name))),
    read: (name) => readIfThere(join(folder, name)),
  };
  const found = [javascript, python, rust, go].flatMap((propose) => propose(files) ?? []);
  const makefile = files.read('GNUmakefile') || files.read('Makefile') || files.read('makefile');
  const targets = ['test', 'check', 'lint'].filter((name) =>
    new RegExp(`^${name}\\s*:(?!=)`, 'm').test(makefile),
  );
  // A Makefile's tests are the project's own way, and usually call the others.
  const checks = targets.some((name) => name !== 'lint') ? [] : found.flatMap((commands) => commands.checks);
  return {
    setup: found.flatMap(({ setup }) => setup),
    checks: [...checks, ...targets.map((name) => `make ${name}`)],
  };
}

/** "web-shop" is the project "Web shop". */
export const proposeProject = (folder: string) =>
  capitalized(
    basename(folder)
      .replace(/[-_\s]+/g, ' ')
      .trim(),
  );

export const proposeAgent = () => (onPath('codex') && !onPath('claude') ? 'codex' : 'claude');

/** The text of a new file. What could not be proposed is there as a comment. */
export function proposedFile(
  values: Commands & { project: string; agent: string; base: string | undefined },
): string {
  const line = (key: string, value: unknown) =>
    dump({ [key]: value }, { flowLevel: 1, lineWidth: -1 }).trimEnd();
  const { project, agent, base, setup, checks } = values;
  return `${[
    line('project', project),
    line('agent', agent),
    ...(base ? [line('base', base)] : []),
    setup.length > 0 ? line('setup', setup.length > 1 ? setup : setup[0]) : '# setup: npm ci',
    checks.length > 0 ? line('checks', checks) : '# checks: [npm test]',
    '# copy: [.env.test]',
    '# sandbox: { hosts: [api.example.com], write: [~/.cache/tool] }',
  ].join('\n')}\n`;
}
