// Checks the command line, and makes a plan of it.
import { mkdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { Refusal } from '../../../core/errors.ts';
import { serverUrl } from '../../cli/server.ts';
import { dim, harmless, localTime, oneLine } from '../../cli/text.ts';
import { agentFor } from '../agents/index.ts';
import { Repository, shortHash } from '../git/repository.ts';
import type { Plan } from '../plan.ts';
import { Server } from '../server.ts';
import { runnerKey } from './key.ts';

/** How long a single run waits for a server that has gone away. */
const PATIENCE_MS = 10 * 60_000;

export interface Options {
  agent?: string;
  command?: string;
  allow?: string[];
  name?: string;
  schedule?: string;
  watch?: boolean;
  once?: boolean;
  cwd: string;
  worktrees?: string;
  setup?: string;
  project?: string;
  label?: string[];
  parallel: number;
  taskMinutes: number;
  maxTasks?: number;
  maxMinutes?: number;
  maxCost?: number;
  maxTokens?: number;
  json?: boolean;
}

/** The first signal stops the agents and ends the run. At a second, the watchdog is left to do that. */
function stopOnSignal(say: Plan['say']): AbortSignal {
  const stop = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    process.on(name, () => {
      // Under nohup, the terminal's end is not the runner's.
      if (name === 'SIGHUP' && !process.stdout.isTTY) return;
      if (stop.signal.aborted) process.exit(130);
      say('Stopping.');
      stop.abort(name);
    });
  }
  return stop.signal;
}

/** Apart from the server's data folder, which an agent should have no reason to go near. */
function storeFor(cwd: string, given: string | undefined): string {
  const usual = envPaths('nightdesk-runner', { suffix: '' }).data;
  const store = join(resolve(given ?? usual), `${basename(cwd)}-${shortHash(cwd)}`);
  try {
    mkdirSync(store, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new Refusal('validation', `${(error as Error).message}. Name another folder with --worktrees.`);
  }
  return realpathSync(store);
}

export async function planFrom(options: Options, args: string[]): Promise<Plan> {
  const say = (line: string) =>
    (options.json ? console.error : console.log)(
      `${dim(localTime(new Date().toISOString()).slice(-5))}  ${oneLine(harmless(line))}`,
    );
  if (!statSync(options.cwd, { throwIfNoEntry: false })?.isDirectory())
    throw new Refusal('validation', `--cwd ${options.cwd} is not a folder.`);
  const cwd = realpathSync(options.cwd);
  const agent = agentFor({ ...options, cwd, args });
  const url = serverUrl();
  const key = await runnerKey(url, options.name ?? agent.program ?? 'runner', say);
  const stopping = stopOnSignal(say);
  const server = new Server(url, key, stopping, say);
  // A runner that starts with its machine may be up before the server is.
  if (!options.once) server.patienceMs = Number.POSITIVE_INFINITY;
  const { name, kind, scope, task } = await server.call('whoami', {});
  if (options.once) server.patienceMs = PATIENCE_MS;
  if (kind !== 'agent' || scope !== 'write' || task) {
    throw new Refusal(
      'forbidden',
      "The runner needs an agent's key that may write, and NIGHTDESK_KEY is not one. Unset it at a terminal, or make one with `nightdesk key create NAME`.",
    );
  }
  const store = storeFor(cwd, options.worktrees);
  const repository = await Repository.around(cwd, store, name);
  const { setup, parallel, taskMinutes, project, label: labels } = options;
  return {
    server,
    agent,
    name,
    cwd,
    repository,
    store,
    setup,
    wanted: { project, labels },
    parallel,
    taskMinutes,
    stopping,
    say,
  };
}
