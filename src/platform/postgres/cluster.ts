// The private Postgres in the home folder, for when there is no DATABASE_URL.
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statfsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Log } from '../log.ts';
import { SetupError } from '../setup-error.ts';
import { postgresBinaries } from './binaries.ts';
import { type Account, closedFolder, launch, postgresAccount, remakeClosedFolder } from './launch.ts';
import { NoAnswer, WatchedClient } from './watched-client.ts';

export interface Cluster {
  url: string;
  stop(): Promise<void>;
}

/** How long a start waits for the previous Postgres to let go of the data. */
const HANDOVER_MS = 10_000;

/** How often the socket is looked for, and the rest between tries at a start that keeps failing. */
const WATCH_MS = 1000;
/** One file of the write-ahead log. */
const LEAST_FREE_BYTES = 16 * 1024 * 1024;

const dataFolder = (home: string) => join(home, 'postgres');
const logFile = (home: string) => join(home, 'postgres.log');
const urlOf = (socketFolder: string) => `postgres://nightdesk@localhost:5432/postgres?host=${socketFolder}`;
const hasExited = (child: ChildProcess) => child.exitCode !== null || child.signalCode !== null;

const untilExit = async (child: ChildProcess, ms: number) =>
  hasExited(child) || once(child, 'exit', { signal: AbortSignal.timeout(ms) }).catch(() => {});

/** Why no connection can be made, if none can. */
async function connectionError(url: string): Promise<Error | undefined> {
  const client = new WatchedClient({ connectionString: url, ssl: false });
  return client.connect().then(
    () => client.end().then(() => undefined),
    (error) => error,
  );
}

const answers = async (url: string) => !(await connectionError(url));

export function clusterDiskIsFull(home: string): boolean {
  if (!existsSync(dataFolder(home))) return false;
  const { bavail, bsize } = statfsSync(dataFolder(home));
  return bavail * bsize < LEAST_FREE_BYTES;
}

function failure(home: string): SetupError {
  const tail = readFileSync(logFile(home), 'utf8').trimEnd().split('\n').slice(-5).join('\n');
  return new SetupError(`The private Postgres did not start. ${logFile(home)} ends:\n${tail}`);
}

/** The address in the lock file of the home's Postgres. One that was stopped properly leaves no such file. */
export function lockedCluster(home: string): string | undefined {
  const lockFile = join(dataFolder(home), 'postmaster.pid');
  try {
    const socketFolder = readFileSync(lockFile, 'utf8').split('\n')[4];
    return socketFolder ? urlOf(socketFolder) : undefined;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
}

/** The address of the home's Postgres, if another process is running it. */
export async function runningCluster(home: string): Promise<string | undefined> {
  const url = lockedCluster(home);
  const error = url && (await connectionError(url));
  if (error instanceof NoAnswer) throw new SetupError(`The private Postgres in ${home} does not answer.`);
  return error ? undefined : url;
}

// Made beside its place and then renamed, so that an interrupted first start leaves no half cluster.
async function initialise(home: string, account: Account): Promise<void> {
  const data = closedFolder(join(home, 'postgres-new-'), account);
  const initdb = join(postgresBinaries(), 'initdb');
  const command = [initdb, '--username=nightdesk', '--auth=trust', '--encoding=UTF8', '--locale=C'];
  const [status] = await once(launch(command, { data, logFile: logFile(home), account }), 'exit');
  if (status === 0 && !existsSync(dataFolder(home))) renameSync(data, dataFolder(home));
  rmSync(data, { recursive: true, force: true });
  if (status !== 0) throw failure(home);
}

/** Starts the home's Postgres, making it first if need be, and restarts it should it crash or lose its socket. */
export async function startCluster(home: string, log: Log): Promise<Cluster> {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const data = dataFolder(home);
  const account = postgresAccount(data);
  if (!existsSync(data)) await initialise(home, account);
  const major = Number(readFileSync(join(data, 'PG_VERSION'), 'utf8'));
  const postgres = join(postgresBinaries(major), 'postgres');

  // Not in the home folder: a socket's path has room for only about 100 bytes.
  const socketFolder = closedFolder('/tmp/nightdesk-', account);
  const removeSocketFolder = () => rmSync(socketFolder, { recursive: true, force: true });
  const url = urlOf(socketFolder);
  const command = [postgres, '-k', socketFolder, '-c', 'listen_addresses=', '-c', 'log_checkpoints=off'];
  let child: ChildProcess;
  let stopping = false;

  /** Cleaners of /tmp remove it. Postgres makes its socket only as it starts. */
  function stopIfSocketIsGone(): void {
    if (!existsSync(join(socketFolder, '.s.PGSQL.5432'))) child.kill('SIGINT');
  }

  async function boot(): Promise<void> {
    for (const deadline = Date.now() + HANDOVER_MS; Date.now() < deadline && !stopping; await sleep(200)) {
      if (await runningCluster(home)) {
        throw new SetupError(
          `Nightdesk is already running on ${home}. Stop it first, or set NIGHTDESK_HOME to another folder.`,
        );
      }
      remakeClosedFolder(socketFolder, account);
      child = launch(command, { data, logFile: logFile(home), account });
      while (!hasExited(child) && !stopping) {
        if (await answers(url)) return;
        if (!existsSync(socketFolder)) child.kill('SIGINT');
        await sleep(20);
      }
    }
    throw failure(home);
  }

  /** A full disk can keep it from starting for any length of time, so this never gives up. */
  async function keepRunning(): Promise<void> {
    while (!stopping) {
      if (!hasExited(child)) {
        stopIfSocketIsGone();
        await untilExit(child, WATCH_MS);
        continue;
      }
      log.error('The private Postgres stopped; starting it again');
      await boot().catch(async (err) => {
        if (!stopping) log.error({ err }, 'The private Postgres has not come back yet');
        await sleep(WATCH_MS, undefined, { ref: false });
      });
    }
  }

  await boot().catch((error) => {
    removeSocketFolder();
    throw error;
  });
  void keepRunning();
  return {
    url,
    async stop() {
      stopping = true;
      child.kill('SIGINT');
      // One that is frozen is left with the signal, and shuts down when it runs again.
      do await untilExit(child, WATCH_MS);
      while (!hasExited(child) && !((await connectionError(url)) instanceof NoAnswer));
      removeSocketFolder();
    },
  };
}
