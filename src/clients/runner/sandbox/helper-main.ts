// The process that runs the sandbox library, whose proxy carries all the traffic of the runner's tasks.
// It is apart from the runner, since the library takes over SIGINT and SIGTERM, reads the working folder,
// and must remove its mount points even if the runner is killed.
import { rmSync } from 'node:fs';
import { SandboxManager, type SandboxRuntimeConfig } from '@anthropic-ai/sandbox-runtime';
import type { Tools } from './tools.ts';

/** How many refusals are kept for one command. */
const MOST_REFUSALS = 1000;

export interface Wrapping {
  /** Unguessable, since the proxy grants `hosts` to whoever presents it. */
  id: string;
  script: string;
  hosts: string[];
  paths: Record<'hidden' | 'readable' | 'writable' | 'readOnly', string[]>;
  /** A folder in which the library keeps shell profiles, git's hooks and editors' settings read-only. */
  guarded: string | undefined;
}

const emptyFolder = process.cwd();
const commands = new Map<string, { writable: string[]; refusals: Set<string> }>();

const literal = (paths: string[]) => paths.map((path) => ({ path, literal: true as const }));

/** On Linux the library reports each attempt to write, whether or not this command may. */
function record({ command = '', line }: { command?: string; line: string }): void {
  const { writable = [], refusals } = commands.get(command) ?? {};
  const path = `${/ (\/.*)/.exec(line)?.[1]}/`;
  if (refusals && refusals.size < MOST_REFUSALS && !writable.some((folder) => path.startsWith(`${folder}/`)))
    refusals.add(line);
}

const REQUESTS = {
  /** Every command can reach `hosts`. Writes in `unreported` are not looked at, since there are very many. */
  async start({ tools, hosts, unreported }: { tools: Tools; hosts: string[]; unreported: string[] }) {
    const config: SandboxRuntimeConfig = {
      network: { allowedDomains: hosts, deniedDomains: [], allowLocalBinding: true },
      // Each command brings lists of its own, which take the place of these.
      filesystem: { denyRead: [], allowWrite: literal(unreported), denyWrite: [] },
      bwrapPath: tools.bwrap,
      socatPath: tools.socat,
      ripgrep: { command: tools.rg ?? 'rg' },
      allowPty: true,
    };
    await SandboxManager.initialize(config, undefined, true);
    SandboxManager.getSandboxViolationStore().subscribe((all) => all.slice(-1).forEach(record));
  },

  /** Gives the shell command that runs the script in the sandbox. */
  async wrap({ id, script, hosts, paths, guarded }: Wrapping) {
    const filesystem = {
      denyRead: literal(paths.hidden),
      allowRead: literal(paths.readable),
      allowWrite: literal(paths.writable),
      denyWrite: literal(paths.readOnly),
    };
    SandboxManager.registerCommandNetworkLists(id, { allowedDomains: hosts });
    process.chdir(guarded ?? emptyFolder);
    const line = await SandboxManager.wrapWithSandbox(script, undefined, { filesystem }, undefined, {
      commandId: id,
      commandText: id,
    });
    commands.set(id, { writable: paths.writable, refusals: new Set() });
    return line;
  },

  /** The command has ended. Gives what it was refused, in the library's words. */
  async end({ id }: { id: string }) {
    const { refusals = [] } = commands.get(id) ?? {};
    SandboxManager.unregisterCommandNetworkLists(id);
    if (commands.delete(id)) SandboxManager.cleanupAfterCommand();
    return [...refusals];
  },
};

export type Requests = typeof REQUESTS;

// One at a time, since `wrap` changes the working folder.
let queue = Promise.resolve();
process.on('message', ({ name, input }: { name: keyof Requests; input: never }) => {
  queue = queue
    .then(async () => ({ result: await REQUESTS[name](input) }))
    .catch((error) => ({ error: error.message }))
    .then((reply) => void process.send?.(reply, () => {}));
});

if (process.connected) await new Promise((resolve) => process.once('disconnect', resolve));
await queue;
await SandboxManager.reset();
rmSync(process.env.TMPDIR as string, { recursive: true, force: true });
process.exit();
