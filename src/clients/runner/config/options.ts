// Checks the command line, and makes a plan of it.
import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { Refusal } from '../../../core/errors.ts';
import { serverUrl } from '../../cli/server.ts';
import { dim, harmless, localTime, oneLine } from '../../cli/text.ts';
import type { Plan } from '../plan.ts';
import { Sandbox } from '../sandbox/sandbox.ts';
import { Server } from '../server.ts';
import { agentName, runnerKey } from './key.ts';
import { registeredFolders, registryFolder } from './registry.ts';
import { storeFor } from './store.ts';
import { chosenAgent, locate, type Overrides, openWorkplace } from './workplace.ts';
import { allRegistered, Workplaces } from './workplaces.ts';

/** How long a single run waits for a server that has gone away. */
const PATIENCE_MS = 10 * 60_000;

export interface Options extends Overrides {
  name?: string;
  schedule?: string;
  watch?: boolean;
  once?: boolean;
  cwd: string;
  all?: boolean;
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

/** Gives the name of the key's agent. */
async function checkKey(server: Server, once: boolean | undefined): Promise<string> {
  // A runner that starts with its machine may be up before the server is.
  if (!once) server.patienceMs = Number.POSITIVE_INFINITY;
  const { name, kind, scope, task } = await server.call('whoami', {});
  if (once) server.patienceMs = PATIENCE_MS;
  if (kind === 'agent' && scope === 'write' && !task) return name;
  throw new Refusal(
    'forbidden',
    "The runner needs an agent's key that may write, and NIGHTDESK_KEY is not one. Unset it at a terminal, or make one with `nightdesk key create NAME`.",
  );
}

/** `held` gets what must be disposed of when the runner ends. */
export async function planFrom(options: Options, held: DisposableStack): Promise<Plan> {
  const say = (line: string) =>
    (options.json ? console.error : console.log)(
      `${dim(localTime(new Date().toISOString()).slice(-5))}  ${oneLine(harmless(line))}`,
    );
  const folders = options.all ? allRegistered() : [locate(resolve(options.cwd)).cwd];
  const [first = ''] = folders;
  if (!options.all) chosenAgent(first, options);
  const url = serverUrl();
  const key = await runnerKey(url, options.name ?? agentName(folders, options), say);
  const stopping = stopOnSignal(say);
  const server = new Server(url, key, stopping, say);
  const name = await checkKey(server, options.once);

  const open = async (folder: string) => {
    if (options.all && !existsSync(folder))
      throw new Refusal(
        'not_found',
        `It is gone. If it has moved, run \`nightdesk init\` there. Delete its link in ${registryFolder()}.`,
      );
    const workplace = await openWorkplace(folder, options, name);
    // A project that is gone would otherwise have the server refuse the calls for all of them.
    await server.call('await_work', { repositories: [workplace.known] });
    return workplace;
  };
  const workplaces = new Workplaces(options.all ? registeredFolders : () => folders, open, say);
  const starting =
    options.sandbox === false ? undefined : Sandbox.start(url, dirname(storeFor(first, options.worktrees)));
  const [read, sandbox] = await Promise.allSettled([workplaces.read(true), starting]);
  if (sandbox.status === 'fulfilled') held.use(sandbox.value);
  if (read.status === 'rejected') throw read.reason;
  const { parallel, taskMinutes, label: labels, all = false } = options;
  return {
    server,
    name,
    workplaces,
    all,
    sandbox: await starting,
    labels,
    parallel,
    taskMinutes,
    stopping,
    say,
  };
}
