// The OS sandbox in which every program of a task runs: bubblewrap on Linux, and Seatbelt on macOS.
import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { lookup } from 'node:dns/promises';
import { promisify } from 'node:util';
import { Refusal } from '../../../core/errors.ts';
import { shellWord } from '../../../platform/shell.ts';
import { lines } from '../../cli/text.ts';
import type { Access } from './access.ts';
import { Helper } from './helper.ts';
import { hostOf, relayScript } from './hosts.ts';
import { findTools, type Tools } from './tools.ts';

/** A command that is ready to be started, once. */
interface Wrapped {
  argv: [string, ...string[]];
  /** To be called when it has ended. Gives what it was refused. */
  end(): Promise<string[]>;
}

const LOOPBACK = 'localhost,127.0.0.1,::1';

const ADVICE =
  process.platform === 'linux'
    ? 'It needs user namespaces. On Ubuntu, allow them with `sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`. A container needs the right to make them.'
    : 'It needs Linux, WSL 2 or macOS, and cannot start inside another sandbox.';

/** The proxy refuses a name that leads to this machine, unless its address is allowed too. */
async function withAddresses(url: string): Promise<string[]> {
  const host = hostOf(url);
  const [, name = '', port] = /^(.*):(\d+)$/.exec(host) ?? [];
  const found = await lookup(name, { all: true }).catch(() => []);
  return [host, ...found.map(({ address, family }) => `${family === 6 ? `[${address}]` : address}:${port}`)];
}

export class Sandbox implements Disposable {
  private readonly tools: Tools;
  private readonly url: string;
  private readonly stores: string;
  private helper: Promise<Helper>;

  private constructor(url: string, stores: string) {
    this.tools = findTools();
    this.url = url;
    this.stores = stores;
    this.helper = this.startHelper();
  }

  /** Starts it, and proves that it can run a command. Every command in it can reach Nightdesk at `url`. */
  static async start(url: string, stores: string): Promise<Sandbox> {
    let sandbox: Sandbox | undefined;
    try {
      sandbox = new Sandbox(url, stores);
      const paths = { hidden: [], readable: [], writable: [], readOnly: [] };
      const { argv, end } = await sandbox.wrap(['true'], { hosts: [], paths, guarded: undefined }, {});
      await promisify(execFile)(argv[0], argv.slice(1), { env: { PATH: process.env.PATH }, cwd: '/' });
      await end();
      return sandbox;
    } catch (error) {
      sandbox?.[Symbol.dispose]();
      // The message of a failed command would quote all of it.
      const { stderr, message } = error as Error & { stderr?: string };
      throw new Refusal(
        'precondition_failed',
        lines(
          `No sandbox can be made here: ${stderr?.trim() ?? message}`,
          sandbox && ADVICE,
          'With --no-sandbox the runner goes on without one, and a task can then do all that you can.',
        ),
      );
    }
  }

  /** `env` is set inside, over the library's own variables. Other users can see it, so it must hold no secret. */
  async wrap(
    argv: string[],
    { hosts, paths, guarded, aroundWorktree }: Pick<Access, 'hosts' | 'paths' | 'guarded'> & Partial<Access>,
    env: Record<string, string>,
  ): Promise<Wrapped> {
    const helper = await this.liveHelper();
    // In base64, as the proxy's user name has it, 36 hex digits need no character that would have to be escaped.
    const id = randomBytes(18).toString('hex');
    // The library's NO_PROXY has all private addresses, which could then not be reached even if allowed.
    const inside = Object.entries({
      NO_PROXY: LOOPBACK,
      no_proxy: LOOPBACK,
      NODE_USE_ENV_PROXY: '1',
      ...env,
    });
    const script = lines(
      this.tools.socat && relayScript(hosts, hostOf(this.url), this.tools.socat),
      // On Linux a hidden folder is in memory, where a write to `../report.md` would succeed and then be lost.
      process.platform === 'linux' && aroundWorktree && `chmod a-w ${shellWord(aroundWorktree)} 2>&-`,
      `export ${inside.map(([name, value]) => `${name}=${shellWord(value)}`).join(' ')}`,
      `exec ${argv.map(shellWord).join(' ')}`,
    );
    const readable = [...paths.readable, helper.folder];
    const line = await helper.ask('wrap', { id, script, hosts, paths: { ...paths, readable }, guarded });
    return { argv: ['/bin/sh', '-c', `exec ${line}`], end: () => helper.ask('end', { id }).catch(() => []) };
  }

  [Symbol.dispose](): void {
    this.helper.then(
      (helper) => helper.stop(),
      () => {},
    );
  }

  /** One that has died is replaced, so that it does not take the rest of the night with it. */
  private liveHelper(): Promise<Helper> {
    const again = () => this.startHelper();
    this.helper = this.helper.then((helper) => (helper.isAlive ? helper : again()), again);
    return this.helper;
  }

  private async startHelper(): Promise<Helper> {
    const helper = new Helper();
    const hosts = await withAddresses(this.url);
    await helper.ask('start', { tools: this.tools, hosts, unreported: [this.stores] }).catch((error) => {
      helper.stop();
      throw error;
    });
    return helper;
  }
}
