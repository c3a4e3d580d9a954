// What one task's programs may read, write and reach, and which variables they get.
import { existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { pathFolders } from '../../../platform/on-path.ts';
import { packageRoot } from '../../../platform/package.ts';
import type { Needs } from '../agents/agent.ts';
import { SETTINGS_NAMES } from '../config/find.ts';
import { usualStores } from '../config/store.ts';
import type { Workplace } from '../config/workplace.ts';
import { isWithin } from '../git/files.ts';
import { SETTINGS_FILES } from '../git/private-folder.ts';
import { cleanEnvironment, withoutSecretVariables } from '../process/environment.ts';
import type { TaskFolders } from '../process/task-folders.ts';
import type { Wrapping } from './helper-main.ts';
import { hostOf } from './hosts.ts';
import { cacheVariables, npmrcVariables, registries, theirNpmrc } from './packages.ts';
import { nightdeskSecrets, personsSecrets, runsOutside, secretsAmong } from './private-paths.ts';

export interface Access extends Pick<Wrapping, 'hosts' | 'paths' | 'guarded'> {
  env: NodeJS.ProcessEnv;
  /** Paths that the person is never advised to make writable. */
  protectedPaths: string[];
  /** The hidden folder that has the worktree. */
  aroundWorktree: string | undefined;
}

/** The library lets every command write to these, which the person's own programs use too. */
const SHARED_BY_DEFAULT = ['/tmp/claude', join(homedir(), '.npm/_logs'), join(homedir(), '.claude/debug')];

/** The sandbox goes by where a path really is. One that does not exist is left out. */
const real = (paths: string[]) => [
  ...new Set(paths.filter((path) => existsSync(path)).map((path) => realpathSync(path))),
];

/** Where a path is, or would be once it was made. */
const located = (path: string): string =>
  existsSync(path) ? realpathSync(path) : join(located(dirname(path)), basename(path));

const inAny = (folders: string[]) => (path: string) => folders.some((folder) => isWithin(path, folder));
const inNone = (folders: string[]) => (path: string) => !inAny(folders)(path);

/** What no setting shows to a task: Nightdesk's secrets, and all that belongs to other tasks. */
function neverShown({ store, repository, cwd }: Workplace, { worktree }: TaskFolders): string[] {
  // `--worktrees` may name a folder that has other things too, such as the home folder.
  const holdsOnlyStores = (folder: string) => ![homedir(), cwd, packageRoot].some(inAny([folder]));
  const stores = [store, ...[usualStores(), dirname(store)].filter(holdsOnlyStores)];
  // A worktree stays where it was made, also if the runner has since been given another folder.
  const earlier = (repository?.worktreePaths() ?? []).map(dirname);
  return real([
    ...nightdeskSecrets(),
    ...stores,
    ...earlier,
    ...(worktree ? [dirname(worktree.layout.path)] : []),
  ]);
}

/** The paths of `sandbox.read` and `sandbox.write`, which may start with `~` or be relative to the file. */
function granted({ settings, cwd }: Workplace, except: string[]) {
  const full = (paths: string[]) => paths.map((path) => resolve(cwd, path.replace(/^~(?=\/|$)/, homedir())));
  const [read, write] = [full(settings.sandbox.read), full(settings.sandbox.write)];
  for (const folder of write.filter((path) => !existsSync(path))) mkdirSync(folder, { recursive: true });
  return { read: real(read).filter(inNone(except)), write: real(write).filter(inNone(except)) };
}

/** What the task's own folders hold that it must leave as it is. */
function ownSettings({ cwd }: Workplace, { worktree }: TaskFolders): string[] {
  if (!worktree) return ['.git', '.claude', '.codex', ...SETTINGS_NAMES].map((name) => join(cwd, name));
  const { path, privateGitFolder } = worktree.layout;
  return [join(path, '.git'), ...SETTINGS_FILES.map((name) => join(privateGitFolder, name))];
}

/**
 * On Linux a hidden folder is an empty one in memory, so hiding /tmp gives the task one of its own. The folders of
 * the machine's that hold the checkout, the home folder or a program stay in sight.
 */
function ownTmp(checkout: string[], writable: string[]) {
  if (process.platform !== 'linux') return { hidden: [], readable: [] };
  const needed = [...checkout, homedir(), packageRoot, process.execPath, ...pathFolders()];
  const readable = real([...needed, ...real(needed)].flatMap((path) => /^\/tmp\/[^/]+/.exec(path) ?? []));
  // Showing a folder makes all in it read-only. Hiding a writable folder in it has the library mount that again.
  const again = writable.filter(inAny(readable)).filter((path) => statSync(path).isDirectory());
  return { hidden: ['/tmp', ...again], readable };
}

function environment({ settings, store }: Workplace, folders: TaskFolders, read: string[], needs?: Needs) {
  const named = settings.sandbox.env
    .filter((name) => name in process.env)
    .map((name) => [name, process.env[name]]);
  return {
    ...withoutSecretVariables(cleanEnvironment(), (name) => needs?.secrets.test(name) ?? false),
    ...cacheVariables(join(store, 'cache')),
    ...(real([theirNpmrc()]).some((file) => read.includes(file))
      ? {}
      : npmrcVariables(join(folders.bin, 'npmrc'))),
    ...needs?.env,
    ...Object.fromEntries(named),
  };
}

/** `needs` are those of the agent program, and absent for any other. */
export async function accessFor(workplace: Workplace, folders: TaskFolders, needs?: Needs): Promise<Access> {
  const { cwd, store, repository, settings } = workplace;
  const { worktree } = folders;
  const checkout = repository ? [...repository.checkouts(), repository.place.gitFolder] : [];
  const inCheckouts = secretsAmong([...checkout, ...((await repository?.untrackedPaths()) ?? [])]);
  const never = neverShown(workplace, folders);
  const { read, write } = granted(workplace, never);
  const env = environment(workplace, folders, read, needs);

  const own = worktree ? [worktree.layout.path, worktree.layout.privateGitFolder] : [cwd];
  const writable = [
    ...real([...own, folders.temporary, folders.agent, join(store, 'cache'), ...(needs?.write ?? [])]),
    ...write,
  ];
  const readable = [folders.bin, ...read, ...real(needs?.read ?? [])];
  const secrets = real([...personsSecrets(), ...inCheckouts]).filter(
    (path) => !readable.includes(path) && !write.includes(path),
  );
  const later = [...runsOutside(), ...checkout];
  const tmp = write.includes('/tmp') ? { hidden: [], readable: [] } : ownTmp(checkout, writable);
  return {
    env,
    hosts: [...new Set([...registries(), ...(needs?.hosts ?? []), ...settings.sandbox.hosts].map(hostOf))],
    guarded: worktree ? undefined : cwd,
    aroundWorktree: worktree && dirname(worktree.layout.path),
    protectedPaths: [...never, ...secrets, ...later],
    paths: {
      hidden: [...tmp.hidden, ...never, ...secrets],
      readable: [...tmp.readable.filter(inNone([...never, ...secrets])), ...readable],
      writable,
      readOnly: [
        ...ownSettings(workplace, folders),
        ...later.map(located).filter(inAny(writable)),
        ...real(SHARED_BY_DEFAULT).filter(inNone(secrets)),
      ],
    },
  };
}
