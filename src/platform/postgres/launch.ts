import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { chownSync, closeSync, lstatSync, mkdirSync, mkdtempSync, openSync, statSync } from 'node:fs';
import { isRoot } from '../programs.ts';
import { SetupError } from '../setup-error.ts';

export type Account = { uid: number; gid: number } | undefined;

/** Postgres refuses to run as root, so root lends it another account: the one that owns the data. */
export function postgresAccount(dataFolder: string): Account {
  if (!isRoot) return undefined;
  const data = statSync(dataFolder, { throwIfNoEntry: false });
  if (data && data.uid !== 0) return { uid: data.uid, gid: data.gid };
  const id = (flag: string, user: string) =>
    Number(spawnSync('id', [flag, user], { encoding: 'utf8' }).stdout);
  const user = id('-u', 'postgres') ? 'postgres' : 'nobody';
  return { uid: id('-u', user), gid: id('-g', user) };
}

/** A new folder that only Postgres's account (and root) can enter. */
export function closedFolder(prefix: string, account: Account): string {
  const folder = mkdtempSync(prefix);
  if (account) chownSync(folder, account.uid, account.gid);
  return folder;
}

/** Makes such a folder again if it has been removed. Its name is known by now, so another account may have taken it. */
export function remakeClosedFolder(folder: string, account: Account): void {
  const found = lstatSync(folder, { throwIfNoEntry: false });
  if (!found) {
    mkdirSync(folder, { mode: 0o700 });
    if (account) chownSync(folder, account.uid, account.gid);
  } else if (!found.isDirectory() || found.uid !== (account?.uid ?? process.getuid?.()))
    throw new SetupError(
      `Another account has taken ${folder}. Restart Nightdesk, which then uses a new folder.`,
    );
}

// The subshell waits for our end of the pipe to close, which happens even after `kill -9`,
// and then asks the program for a fast shutdown.
const STOP_WITH_PARENT =
  'exec 4<&0; (read _ <&4; kill -INT $$ 2>/dev/null; exit 0) & exec "$@" 4<&- </dev/null';

/** Starts one of Postgres's programs on a data folder. It ends when this process does. */
export function launch(
  command: string[],
  { data, logFile, account }: { data: string; logFile: string; account: Account },
): ChildProcess {
  const log = openSync(logFile, 'a', 0o600);
  const folder = openSync(data, 'r');
  // The lent account cannot walk through root's home, but on Linux it can use a folder opened for it.
  const PGDATA = account && process.platform === 'linux' ? '/proc/self/fd/3' : data;
  const child = spawn('/bin/sh', ['-c', STOP_WITH_PARENT, 'sh', ...command], {
    ...account,
    cwd: '/',
    env: { PGDATA, LC_ALL: 'C', PATH: '/usr/bin:/bin' },
    stdio: ['pipe', log, log, folder],
    // Its own process group, so that Ctrl-C lets calls in flight finish first.
    detached: true,
  });
  closeSync(log);
  closeSync(folder);
  child.once('exit', () => child.stdin?.destroy());
  return child;
}
