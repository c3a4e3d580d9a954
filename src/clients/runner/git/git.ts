// Runs git for the runner, outside the sandbox.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { buffer, text } from 'node:stream/consumers';
import { cleanEnvironment } from '../process/environment.ts';

const SETTINGS = [
  // No hook, monitor or submodule command, since an agent may have edited what they run.
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'submodule.recurse=false',
  // Nobody is there to sign.
  'commit.gpgSign=false',
  'gc.auto=0',
  'maintenance.auto=false',
  // A task sees every file, and its index is one file that can be copied.
  'core.sparseCheckout=false',
  'core.splitIndex=false',
];

/** In the environment of each git that this process starts, so that the watchdog can find those that outlive it. */
export const GIT_MARK = `NIGHTDESK_GIT=${process.pid}.`;

export const AGENT_EMAIL = 'agent@nightdesk.invalid';

interface Options {
  input?: string;
  /** `latin1` keeps each byte of a file name that is not UTF-8, in the output and the input. */
  encoding?: 'utf8' | 'latin1';
  timeout?: number;
}

/** Runs git with the options `place`, such as `-C folder`. `author` makes its commits. */
export function gitAt(place: string[], author: string) {
  const env = {
    ...cleanEnvironment(),
    NIGHTDESK_GIT: `${process.pid}.`,
    LC_ALL: 'C',
    GIT_TERMINAL_PROMPT: '0',
    GIT_LITERAL_PATHSPECS: '1',
    GIT_AUTHOR_NAME: `${author} (Nightdesk)`,
    GIT_AUTHOR_EMAIL: AGENT_EMAIL,
    GIT_COMMITTER_NAME: 'Nightdesk',
    GIT_COMMITTER_EMAIL: AGENT_EMAIL,
    // A filter such as `python -m nbstripout` must not load a module from the worktree.
    PYTHONSAFEPATH: '1',
  };

  async function attempt(args: string[], { input = '', encoding = 'utf8', timeout }: Options = {}) {
    // In a group of its own, so that Ctrl-C does not cut a commit short.
    const child = spawn('git', [...place, ...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
      env,
      detached: true,
    });
    // The whole group, since an ssh that git started would hold the pipes open.
    const limit = timeout && setTimeout(() => process.kill(-Number(child.pid)), timeout);
    child.stdin.on('error', () => {}).end(input, encoding);
    const [[status], output, errors] = await Promise.all([
      once(child, 'close'),
      buffer(child.stdout),
      text(child.stderr),
    ]).finally(() => clearTimeout(limit));
    return {
      ok: status === 0,
      status: status as number | null,
      output: output.toString(encoding).replace(/\n$/, ''),
      errors: errors.trim(),
    };
  }

  async function run(args: string[], options?: Options): Promise<string> {
    const { ok, output, errors } = await attempt(args, options);
    if (!ok) throw new Error(`git ${args[0]} failed: ${errors || output}`);
    return output;
  }

  const succeeds = async (...args: string[]) => (await attempt(args)).ok;

  return {
    attempt,
    run,
    succeeds,
    /** The records of a command's output: its lines, or with `-z` what lies between its NULs. */
    list: async (args: string[], options?: Options) =>
      (await run(args, options)).split(args.includes('-z') ? '\0' : '\n').filter(Boolean),
    /** The commit that a name stands for, if there is one. */
    commitOf: async (name: string) =>
      (await attempt(['rev-parse', '--verify', '--quiet', '--end-of-options', `${name}^{commit}`])).output ||
      undefined,
    contains: async (commit: string, ancestor: string) =>
      commit === ancestor || succeeds('merge-base', '--is-ancestor', ancestor, commit),
    commitTree: (tree: string, parents: string[], message: string) =>
      run(['commit-tree', tree, ...[...new Set(parents)].flatMap((parent) => ['-p', parent])], {
        input: `${message}\n`,
      }),
  };
}

export type Git = ReturnType<typeof gitAt>;

/** The input of a command that reads a list with `-z`. */
export const nulSeparated = (records: string[]) => records.map((record) => `${record}\0`).join('');
