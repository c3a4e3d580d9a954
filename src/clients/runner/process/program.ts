// Runs one program for a task, and leaves no process of it behind.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, openSync, writeSync } from 'node:fs';
import { onAbort, within } from '../waiting.ts';
import { JsonLines, Tail } from './output.ts';
import { endProcessTree, interruptFirst, type ProcessTree } from './process-tree.ts';
import type { Watchdog } from './watchdog.ts';

const LOG_BYTES = 5 * 1024 * 1024;
/** For a program to report what it spent. */
const INTERRUPT_MS = 5000;
/** For the last output, if something out of reach still holds the pipes. */
const DRAIN_MS = 2000;

export interface Program {
  argv: [string, ...string[]];
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** The program's own processes, where `argv` starts a wrapper that would kill them outright at any signal. */
  inner?: ProcessTree;
  input?: string;
  /** The file that gets the first megabytes of its output. */
  log: string;
  /** It is sent SIGINT before anything harsher. */
  interruptible?: boolean;
  onEvent?(event: object): void;
}

export interface Exit {
  ok: boolean;
  /** Such as "exited with status 3". */
  how: string;
  output: string;
  errors: string;
}

export async function runProgram(program: Program, watchdog: Watchdog, stop: AbortSignal): Promise<Exit> {
  const { argv, cwd, inner, onEvent } = program;
  const id = randomUUID();
  const env = { ...program.env, TASK_PROCESS: id };
  const tree: ProcessTree = { mark: `TASK_PROCESS=${id}` };
  const [output, errors, events] = [new Tail(), new Tail(), onEvent && new JsonLines(onEvent)];
  const log = openSync(program.log, 'w', 0o600);
  let logged = 0;
  function keep(chunk: Buffer): void {
    output.add(chunk);
    if (logged >= LOG_BYTES) return;
    try {
      logged += writeSync(log, chunk);
    } catch {
      // A full disk ends the log, and not the work.
      logged = LOG_BYTES;
    }
  }

  // Before it starts, so that there is no moment at which the runner's death would leave it running.
  watchdog.watch(tree);
  const child = spawn(argv[0], argv.slice(1), { cwd, env, detached: true });
  tree.pid = child.pid;
  watchdog.watch(tree);
  child.stdin.on('error', () => {}).end(program.input);
  child.stdout.on('data', keep).on('data', (chunk) => events?.add(chunk));
  child.stderr.on('data', keep).on('data', (chunk) => errors.add(chunk));
  const closed = once(child, 'close').catch(() => {});
  const exited = once(child, 'exit').then(
    ([status, name]) => ({
      ok: status === 0,
      how: name ? `was ended by ${name}` : `exited with status ${status}`,
    }),
    (error) => ({ ok: false, how: `could not be started (${error.message})` }),
  );

  let unlisten = () => {};
  await Promise.race([exited, new Promise<void>((resolve) => (unlisten = onAbort(stop, resolve)))]);
  unlisten();
  if (stop.aborted && program.interruptible && (inner ? interruptFirst(inner) : child.kill('SIGINT')))
    await within(INTERRUPT_MS, exited);
  if (stop.aborted && inner) await endProcessTree(inner);
  await endProcessTree(tree);
  watchdog.forget(tree);
  await within(DRAIN_MS, closed);
  for (const stream of child.stdio) stream?.destroy();
  events?.end();
  closeSync(log);
  return { ...(await exited), output: output.text(), errors: errors.text() };
}
