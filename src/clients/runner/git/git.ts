import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { cleanEnvironment } from '../process/environment.ts';

/** Git runs outside the agent's sandbox, so it runs no hook that an agent could have edited. Nobody is there to sign. */
const SETTINGS = ['core.hooksPath=/dev/null', 'core.fsmonitor=false', 'commit.gpgSign=false', 'gc.auto=0'];

/** Runs git in one place. `author` makes its commits. */
export function gitAt(place: string[], author: string) {
  const email = 'agent@nightdesk.invalid';
  const env = {
    ...cleanEnvironment(),
    LC_ALL: 'C',
    GIT_TERMINAL_PROMPT: '0',
    GIT_AUTHOR_NAME: `${author} (Nightdesk)`,
    GIT_AUTHOR_EMAIL: email,
    GIT_COMMITTER_NAME: 'Nightdesk',
    GIT_COMMITTER_EMAIL: email,
  };
  async function attempt(args: string[], input?: string) {
    // In a group of its own, so that Ctrl-C does not cut a commit short.
    const child = spawn('git', [...place, ...SETTINGS.flatMap((setting) => ['-c', setting]), ...args], {
      env,
      detached: true,
    });
    child.stdin.on('error', () => {}).end(input);
    const [[status], output, errors] = await Promise.all([
      once(child, 'close'),
      text(child.stdout),
      text(child.stderr),
    ]);
    return { ok: status === 0, output: output.trim(), errors: errors.trim() };
  }
  async function run(args: string[], input?: string): Promise<string> {
    const { ok, output, errors } = await attempt(args, input);
    if (!ok) throw new Error(`git ${args[0]} failed: ${errors || output}`);
    return output;
  }
  return { attempt, run, holds: async (...args: string[]) => (await attempt(args)).ok };
}

export type Git = ReturnType<typeof gitAt>;
