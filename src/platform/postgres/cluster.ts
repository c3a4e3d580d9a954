// The private Postgres in the home folder, for when there is no DATABASE_URL.
import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import type { Log } from '../log.ts';
import { SetupError } from '../setup-error.ts';
import { postgresBinaries } from './binaries.ts';
import { type Account, closedFolder, launch, postgresAccount } from './launch.ts';

export interface Cluster {
  url: string;
  stop(): Promise<void>;
}

/** How long a start waits for the previous Postgres to let go of the data. */
const HANDOVER_MS = 10_000;

const dataFolder = (home: string) => join(home, 'postgres');
const logFile = (home: string) => join(home, 'postgres.log');
const urlOf = (socketFolder: string) => `postgres://nightdesk@localhost:5432/postgres?host=${socketFolder}`;
const hasExited = (child: ChildProcess) => child.exitCode !== null || child.signalCode !== null;

async function answers(url: string): Promise<boolean> {
  const client = new pg.Client({ connectionString: url, ssl: false });
  client.on('error', () => {});
  return client.connect().then(
    () => client.end().then(() => true),
    () => false,
  );
}

function failure(home: string): SetupError {
  const tail = readFileSync(logFile(home), 'utf8').trimEnd().split('\n').slice(-5).join('\n');
  return new SetupError(`The private Postgres did not start. ${logFile(home)} ends:\n${tail}`);
}

/** The address of the home's Postgres, if another process is running it. */
export async function runningCluster(home: string): Promise<string | undefined> {
  const lockFile = join(dataFolder(home), 'postmaster.pid');
  const socketFolder = existsSync(lockFile) && readFileSync(lockFile, 'utf8').split('\n')[4];
  return socketFolder && (await answers(urlOf(socketFolder))) ? urlOf(socketFolder) : undefined;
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

/** Starts the home's Postgres, making it first if need be, and restarts it should it crash. */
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

  async function boot(): Promise<void> {
    for (const deadline = Date.now() + HANDOVER_MS; Date.now() < deadline && !stopping; await sleep(200)) {
      if (await runningCluster(home)) {
        throw new SetupError(
          `Nightdesk is already running on ${home}. Stop it first, or set NIGHTDESK_HOME to another folder.`,
        );
      }
      child = launch(command, { data, logFile: logFile(home), account });
      while (!hasExited(child)) {
        if (await answers(url)) return void child.once('exit', restart);
        await sleep(20);
      }
    }
    throw failure(home);
  }

  function restart(): void {
    if (stopping) return;
    log.error('The private Postgres stopped; starting it again');
    boot().catch((err) => stopping || log.error({ err }, 'The private Postgres did not come back'));
  }

  await boot().catch((error) => {
    removeSocketFolder();
    throw error;
  });
  return {
    url,
    async stop() {
      stopping = true;
      if (!hasExited(child) && child.kill('SIGINT')) await once(child, 'exit');
      removeSocketFolder();
    },
  };
}
