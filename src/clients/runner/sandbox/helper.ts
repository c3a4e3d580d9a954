// The runner's end of the process in helper-main.ts.
import { type ChildProcess, fork } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync } from 'node:fs';
import { getCompileCacheDir } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { cleanEnvironment } from '../process/environment.ts';
import type { Requests } from './helper-main.ts';

type ResultOf<Name extends keyof Requests> = Awaited<ReturnType<Requests[Name]>>;
type Reply = { result?: unknown; error?: string };

export class Helper {
  /** Has the proxy's sockets. It is in /tmp, since a socket's path has room for only about 100 bytes. */
  readonly folder = realpathSync(mkdtempSync('/tmp/nightdesk-sandbox-'));
  private readonly child: ChildProcess;
  /** The replies come in the order of the requests. */
  private readonly waiting: ((reply: Reply) => void)[] = [];

  constructor() {
    const cwd = join(this.folder, 'empty');
    mkdirSync(cwd);
    // The library is large, and starts sooner from the compile cache that this process uses.
    const cache = getCompileCacheDir();
    // In a group of its own, so that Ctrl-C leaves the agents their network while they stop.
    this.child = fork(fileURLToPath(new URL('helper-main.js', import.meta.url)), {
      cwd,
      env: { ...cleanEnvironment(), TMPDIR: this.folder, NODE_COMPILE_CACHE: cache && dirname(cache) },
      detached: true,
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    });
    const fail = () => {
      for (const answer of this.waiting.splice(0))
        answer({ error: "The sandbox's helper process has ended." });
    };
    this.child.on('message', (reply: Reply) => this.waiting.shift()?.(reply));
    this.child.on('error', fail).on('disconnect', fail).unref();
  }

  get isAlive(): boolean {
    return this.child.connected;
  }

  async ask<Name extends keyof Requests>(
    name: Name,
    input: Parameters<Requests[Name]>[0],
  ): Promise<ResultOf<Name>> {
    const { result, error } = await new Promise<Reply>((resolve) => {
      this.waiting.push(resolve);
      this.child.send({ name, input });
    });
    if (error !== undefined) throw new Error(error);
    return result as ResultOf<Name>;
  }

  stop(): void {
    if (this.isAlive) this.child.disconnect();
  }
}
