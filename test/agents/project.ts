// A workspace and a git repository on an isolated machine, for the runner to work with a real agent program.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'vitest';
import { isolatedMachine } from './machine.ts';

/** `files` are the repository's first commit. */
export async function agentProject(server, files = { 'README.md': 'Shop\n' }) {
  const machine = await isolatedMachine(server);
  const repo = join(machine.home, 'shop');
  machine.write({
    '.gitconfig': '[user]\nname = Ada\nemail = ada@example.com\n',
    ...Object.fromEntries(Object.entries(files).map(([path, content]) => [join('shop', path), content])),
  });
  const git = (...args) =>
    execFileSync('git', args, { cwd: repo, env: machine.env, encoding: 'utf8', stdio: 'pipe' }).trim();
  git('init', '-b', 'main');
  git('add', '.');
  git('commit', '-m', 'Begin');

  const ada = await server.workspace();
  machine.env.NIGHTDESK_KEY = (await ada.agent()).key;
  const nightdesk = (args, options) => machine.nightdesk(args, { cwd: repo, ...options });
  return {
    ...machine,
    ada,
    repo,
    git,
    /** Starts `nightdesk` in the repository, with an agent's key unless `options.env` has another. */
    nightdesk,
    /** Queues a task that the model works by these steps, and gives its ref. */
    queue(title, steps, fields) {
      machine.model.script(title, steps);
      return ada.queue(title, fields);
    },
    /** Works the queue, and gives the runner once it has exited with `status`. */
    async once(args, status = 0, options = {}) {
      const runner = nightdesk(['runner', '--once', ...args], options);
      expect(await runner.exited, runner.output).toBe(status);
      return runner;
    },
    report: async () => (await ada.list_runs()).items[0]?.report,
  };
}
