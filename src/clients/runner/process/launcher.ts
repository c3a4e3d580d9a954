// Starts the programs of one task: its set-up, its agent and its checks. This is the only way that they start,
// so each runs in the sandbox unless the person has turned that off.
import { randomUUID } from 'node:crypto';
import { delimiter } from 'node:path';
import { inShell } from '../agents/command.ts';
import type { Workplace } from '../config/workplace.ts';
import { accessFor } from '../sandbox/access.ts';
import { Refusals } from '../sandbox/refusals.ts';
import type { Sandbox } from '../sandbox/sandbox.ts';
import { cleanEnvironment, withoutSecrets } from './environment.ts';
import { type Exit, type Program, runProgram } from './program.ts';
import type { TaskFolders } from './task-folders.ts';
import type { Watchdog } from './watchdog.ts';

export class SandboxFault extends Error {}

interface Setting {
  workplace: Workplace;
  folders: TaskFolders;
  sandbox: Sandbox | undefined;
  watchdog: Watchdog;
  /** The task's own variables, such as its key. */
  env: Record<string, string>;
  /** The file that gets the first megabytes of each program's output. */
  log: string;
  /** Ends the program that is running. */
  stop: AbortSignal;
}

type Start = Pick<Program, 'argv' | 'input' | 'interruptible' | 'onEvent'>;

export class Launcher {
  readonly refusals = new Refusals();
  private readonly setting: Setting;

  constructor(setting: Setting) {
    this.setting = setting;
  }

  /**
   * Runs a command that the person wrote. A script is the worktree's if that has it, since many scripts work
   * on the checkout that they lie in.
   */
  command(line: string): Promise<Exit> {
    const { folders, workplace } = this.setting;
    return this.run({ argv: inShell(line, [folders.cwd, '.', workplace.cwd]) }, false);
  }

  /** Runs the agent program, which alone gets its provider's hosts and keys. */
  agent = (start: Start) => this.run(start, true);

  /** `text` as it may go to the server. */
  withoutSecrets = (text: string) =>
    withoutSecrets(text, { ...process.env, ...this.setting.env })
      .replaceAll('\0', '')
      .toWellFormed();

  private async run(start: Start, isAgent: boolean): Promise<Exit> {
    const { workplace, folders, sandbox, watchdog, log, stop } = this.setting;
    const own = { ...this.setting.env, PATH: `${folders.bin}${delimiter}${process.env.PATH}` };
    const program = { ...start, cwd: folders.cwd, log };
    if (!sandbox) return runProgram({ ...program, env: { ...cleanEnvironment(), ...own } }, watchdog, stop);

    const needs = isAgent ? workplace.agent.prepare?.(folders.agent) : undefined;
    const access = await accessFor(workplace, folders, needs);
    const id = randomUUID();
    const inside = {
      TMPDIR: folders.temporary,
      CLAUDE_CODE_TMPDIR: folders.temporary,
      SANDBOXED_PROCESS: id,
    };
    const wrapped = await sandbox.wrap(start.argv, access, inside).catch((error) => {
      throw new SandboxFault(`The sandbox cannot be started: ${error.message}`);
    });
    try {
      const inner = process.platform === 'linux' ? { mark: `SANDBOXED_PROCESS=${id}` } : undefined;
      return await runProgram(
        { ...program, argv: wrapped.argv, env: { ...access.env, ...own }, inner },
        watchdog,
        stop,
      );
    } finally {
      needs?.close?.();
      this.refusals.add(await wrapped.end(), access);
    }
  }
}
