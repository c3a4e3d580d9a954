// `nightdesk init`, `doctor` in a repository, and one runner for several.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { launch } from '../../support/process.ts';
import { useServer } from '../../support/server.ts';
import { brief } from '../../support/work.ts';
import { night } from './night.ts';

const server = useServer();

/** A night with a second repository, and no nightdesk.yaml in either. */
async function twoRepositories() {
  const at = await night(server);
  const [shop, blog] = [at.repo, join(at.home, 'blog')];
  rmSync(join(shop, 'nightdesk.yaml'));
  at.sh(
    'git init -q ../blog; cd ../blog; mkdir posts; echo Blog > posts/first; git add .; git commit -qm Begin',
  );
  /** Runs a command as the person, and gives what it printed. */
  async function run(cwd, args, status = 0, env = { NIGHTDESK_KEY: at.ada.key }) {
    const command = launch(args, { ...at.env, ...env }, { cwd });
    expect(await command.exited, command.output).toBe(status);
    return command.output;
  }
  const describe = (cwd, project, more = '') =>
    writeFileSync(
      join(cwd, 'nightdesk.yaml'),
      `project: ${project}\ncommand: my-agent\nsandbox: { write: [~/records] }\n${more}`,
    );
  const runner = (cwd, args = [], status = 0) => run(cwd, ['runner', '--once', ...args], status, {});
  return { ...at, shop, blog, run, describe, runner };
}

test('init writes the file at the top of the repository, makes the project, and can be run again', async () => {
  const { ada, run, blog, home } = await twoRepositories();
  const [first, second] = await Promise.all(
    [1, 2].map(() => run(join(blog, 'posts'), ['init', '--agent', 'codex'])),
  );
  const written = readFileSync(join(blog, 'nightdesk.yaml'), 'utf8');
  expect(written).toMatch(/^project: Blog\nagent: codex\nbase: main\n/);
  expect(first + second).toMatch(/Wrote .*project: Blog.*nightdesk runner --once/s);
  expect(await run(blog, ['init'])).toMatch(/Kept .* as it is.*Found the project Blog/s);
  expect(await run(blog, ['init', '--project', 'Other'], 6)).toContain('init does not change it');
  expect((await ada.list_projects()).items).toMatchObject([{ title: 'Blog' }]);

  await run(join(blog, 'posts'), ['add', 'In its project']);
  await run(blog, ['add', 'In none', '--no-project']);
  await run(home, ['add', 'Elsewhere']);
  const projects = await Promise.all(
    ['T-1', 'T-2', 'T-3'].map(async (task) => (await brief(ada, task)).project),
  );
  expect(projects).toEqual(['Blog', undefined, undefined]);
});

test('an init that is refused says why, and writes nothing', async () => {
  const { run, blog, shop, home, sh } = await twoRepositories();
  sh('git init -q ../empty');
  await run(shop, ['init', '--project', 'Blog']);
  for (const [cwd, status, message, env] of [
    [join(home, 'records'), 6, 'is no git repository'],
    [join(home, 'empty'), 6, 'has no commit'],
    [blog, 7, "is an agent's key", {}],
    [blog, 6, `Blog is worked in .*${shop}. To work it here instead, add --move`],
  ]) {
    expect(await run(cwd, ['init'], status, env)).toMatch(new RegExp(message));
    expect(existsSync(join(cwd, 'nightdesk.yaml'))).toBe(false);
  }
  expect(await run(blog, ['init', '--move'])).toContain('Its tasks are worked in this repository.');
});

test('a runner leaves alone the tasks of a project that is worked in another repository, and says so', async () => {
  const { ada, queueShell, runner, shop, blog, describe, starts } = await twoRepositories();
  await ada.add_project({ title: 'Shop' });
  describe(shop, 'Shop');
  await queueShell('First', '', { project: 'Shop' });
  await runner(shop);
  await queueShell('Second', '', { project: 'Shop' });
  describe(blog, '');
  expect(await runner(blog)).toMatch(new RegExp(`It leaves 1 task alone, since Shop is worked in .*${shop}`));
  expect(starts('T-2')).toEqual([]);

  await queueShell('For any repository', '');
  expect(await runner(blog)).toContain('ended: nothing more was ready.');
});

test('after a single run, a task that it would never take says why', async () => {
  const { ada, run, runner, shop, describe } = await twoRepositories();
  await ada.add_project({ title: 'Shop' });
  describe(shop, 'Shop');
  await runner(shop);
  expect((await ada.list_runners()).items).toEqual([]);
  expect(await run(shop, ['add', 'Loose', '--agent', '--no-project'])).toContain('Give it a project.');
  expect(await run(shop, ['add', 'Ours', '--agent'])).not.toContain('No agent');
});

test('runner --all works each task in its own repository, in one run, and goes on past one that fails', async () => {
  const { ada, queueShell, run, runner, shop, blog, home, describe, starts, standing } =
    await twoRepositories();
  expect(await runner(home, ['--all'], 6)).toContain('Run `nightdesk init` in each.');
  describe(shop, 'Shop');
  describe(blog, 'Blog');
  for (const cwd of [shop, blog]) await run(cwd, ['init']);
  for (const project of ['Shop', 'Blog', 'Shop']) await queueShell(`For ${project}`, '', { project });
  await runner(home, ['--all', '--parallel', '2', '--max-tasks', '2']);
  expect([starts('T-1')[0].files, starts('T-2')[0].files, starts('T-3')]).toEqual([
    expect.arrayContaining(['README.md']),
    expect.arrayContaining(['posts']),
    [],
  ]);
  expect((await ada.list_runs()).items).toHaveLength(1);

  describe(shop, 'Shop', 'setup: exit 3');
  await queueShell('More for Blog', '', { project: 'Blog' });
  expect(await runner(home, ['--all'], 1)).toContain(`In ${shop}: The set-up command`);
  expect((await standing()).slice(2)).toEqual(['in_progress 0', 'in_review 0']);

  describe(shop, 'Shop', 'stup: make');
  await queueShell('Yet more for Blog', '', { project: 'Blog' });
  expect(await runner(home, ['--all'], 1)).toMatch(
    /No task is worked in .*my shop: .*line 4: There is no key "stup"/,
  );
  expect((await standing()).at(-1)).toBe('in_review 0');
  expect((await ada.list_runs()).items[0].report.summary).toContain('There is no key "stup"');
});

test('doctor tries the set-up and each check on the base, in the sandbox, and leaves nothing behind', async () => {
  const { run, blog, describe, sh } = await twoRepositories();
  const checks = "checks: [test -e made, 'echo Two tests fail; exit 1', 'echo x > ~/bin/tool']";
  describe(blog, 'Blog', `setup: touch made\n${checks}`);
  const said = (await run(blog, ['doctor'], 1)).replace(/\s+/g, ' ');
  expect(said).toMatch(
    /✓ sandbox .*✓ base main, at .*✓ setup touch made on main ✓ checks test -e made passes/,
  );
  expect(said).toMatch(/✗ checks echo Two tests fail; exit 1 .* Two tests fail ✗ checks echo x/);
  expect(sh('git worktree list | wc -l; git branch; git status --short', blog)).toBe(
    '1\n* main\n?? nightdesk.yaml',
  );

  describe(blog, 'Blog', 'copy: posts/first');
  expect(await run(blog, ['doctor'], 1)).toMatch(
    /✗ setup +nightdesk.yaml says to copy posts\/first, which git tracks/,
  );

  describe(blog, 'Blog', 'check: make');
  expect(await run(blog, ['doctor'], 1)).toMatch(/✗ file +.*line 4: There is no key "check"/s);
});
