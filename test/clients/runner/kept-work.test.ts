// Whatever a task changed is on its branch, or the task says what is not and where it lies.
import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, lstatSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { bwrap, gitCrypt, nsenter } from '../../agents/programs.ts';
import { useServer } from '../../support/server.ts';
import { brief } from '../../support/work.ts';
import { night } from './night.ts';

const server = useServer();

const read = (...path) => readFileSync(join(...path), 'utf8');
const SUBMODULE = `git init -q ../lib && (cd ../lib && echo one > lib.txt && git add . && git commit -qm Lib)
git submodule add -q ../lib lib && git commit -qm "Add lib"`;

test("a person's work in the worktree of a task in review outlasts a send-back and a clean-up", async () => {
  const { queueShell, once, answer, sh, git, thread, worktreeOf } = await night(server);
  await queueShell('Sent back', 'echo agent >> agent.txt');
  await queueShell('Accepted', 'echo agent >> agent.txt');
  await once();
  for (const task of ['T-1', 'T-2'])
    sh('echo mine > mine.txt; git add .; git commit -qm "By hand"; echo draft > draft.txt', worktreeOf(task));
  await answer('T-1', 'send_back', 'Again.');
  await answer('T-2', 'accept');
  await once();

  for (const branch of ['nightdesk/T-1', 'nightdesk/T-2']) {
    expect(git('diff', '--name-only', 'main', branch)).toBe('agent.txt\ndraft.txt\nmine.txt');
    expect(git('log', '--format=%an %s', branch)).toContain('Ada By hand');
  }
  expect(git('show', 'nightdesk/T-1:agent.txt')).toBe('agent\nagent');
  expect(await thread('T-2')).toContain('Changes that were made in its worktree are now on nightdesk/T-2.');
  expect([existsSync(worktreeOf('T-1')), existsSync(worktreeOf('T-2'))]).toEqual([true, false]);
});

test("a change in a submodule, committed there or not, is in the person's copy of that submodule", async () => {
  const { queueShell, once, answer, sh, git, thread, repo } = await night(server);
  sh(SUBMODULE);
  await queueShell('Edit', 'echo two >> lib/lib.txt; echo new > lib/new.txt');
  await queueShell('Commit', 'cd lib; echo three >> lib.txt; git commit -qam Three');
  await queueShell('Leave it', 'cat lib/lib.txt > copy.txt');
  await once();
  for (const task of ['T-1', 'T-2', 'T-3']) await answer(task, 'accept');
  await once();

  const inLib = (task, file) =>
    git('-C', 'lib', 'show', `${git('rev-parse', `nightdesk/${task}:lib`)}:${file}`);
  expect([inLib('T-1', 'lib.txt'), inLib('T-1', 'new.txt')]).toEqual(['one\ntwo', 'new']);
  expect(inLib('T-2', 'lib.txt')).toBe('one\nthree');
  expect(await thread('T-2')).toMatch(
    /The submodule lib was changed.*nightdesk\/T-2-\w+ of .*: push that too/,
  );
  expect([git('diff', '--name-only', 'main', 'nightdesk/T-3'), await thread('T-3')]).toEqual([
    'copy.txt',
    expect.not.stringContaining('submodule'),
  ]);
  expect([git('status', '--short'), read(repo, 'lib/lib.txt')]).toEqual(['', 'one\n']);
});

test('a submodule that the person never checked out is cloned by the set-up, and its changes are kept', async () => {
  const { queueShell, once, answer, sh, git, thread, configure, home } = await night(server);
  sh(`${SUBMODULE}; git config -f .gitmodules submodule.lib.url '${home}/lib'; git commit -qam Absolute`);
  sh('git submodule --quiet deinit -f lib; rm -rf .git/modules');
  configure({ setup: 'git submodule update --init' });
  await queueShell('Edit', 'echo more >> lib/lib.txt');
  await once();
  await answer('T-1', 'send_back', 'Again.');
  await once();
  await answer('T-1', 'accept');
  await once();
  const [, kept] = /of (\/.*\.git): push that too/.exec(await thread('T-1'));
  expect(git('--git-dir', kept, 'show', `${git('rev-parse', 'nightdesk/T-1:lib')}:lib.txt`)).toBe(
    'one\nmore\nmore',
  );
});

test('a folder with its own .git is committed as files, and the task says where that history is', async () => {
  const { queueShell, once, git, thread } = await night(server);
  const nested = 'git init -q app; cd app; echo code > app.txt; git add .; git commit -qm Scaffold';
  await queueShell('Left alone', nested);
  await queueShell('Added as a link', `${nested}; cd ..; git add app 2>/dev/null; git commit -qm Link`);
  await queueShell('With no commit', 'git init -q app; echo code > app/app.txt; git init -q app/inner');
  await once();
  for (const task of ['T-1', 'T-2', 'T-3']) expect(git('show', `nightdesk/${task}:app/app.txt`)).toBe('code');
  const [, history] = /its history is in (.*)\.$/m.exec(await thread('T-1'));
  expect(git('--git-dir', history, 'log', '--format=%s')).toBe('Scaffold');
});

test('what setup or copy made is never committed, even by the agent', async () => {
  const { queueShell, once, sh, git, configure, repo, thread } = await night(server);
  sh(`printf 'node_modules/\\n.env.test\\n' >> .gitignore; echo 1 > lock; git add .; git commit -qm Ignore
      mkdir node_modules; echo real > node_modules/real.js; echo SECRET=1 > .env.test`);
  configure({
    setup: [`ln -s '${repo}/node_modules' .`, 'echo 2 > lock; echo x > generated'],
    copy: '.env.test',
  });
  await queueShell('Leave it', 'cat .env.test node_modules/real.js | wc -l > work.txt');
  await queueShell('Commit all', 'echo 2 > work.txt; git add -f .; git commit -qm All');
  await queueShell('Link out', 'echo 2 > work.txt; ln -s /etc etc; ln -s work.txt inside');
  await once();

  for (const task of ['T-1', 'T-2']) {
    expect(git('log', '--format=', '--name-only', `main..nightdesk/${task}`)).toBe('work.txt');
    expect(git('show', `nightdesk/${task}:work.txt`)).toBe('2');
  }
  expect(git('diff', '--name-only', 'main', 'nightdesk/T-3')).toBe('inside\nwork.txt');
  expect(await thread('T-3')).toContain('etc is a link to /etc, outside the repository');
  git('merge', 'nightdesk/T-1');
  expect(lstatSync(join(repo, 'node_modules')).isDirectory()).toBe(true);
});

test("of a file that set-up and the agent both change, only the agent's part is committed", async () => {
  const { queueShell, once, sh, git, configure, answer, thread } = await night(server);
  sh('seq 9 > config; git add .; git commit -qm Config');
  configure({ setup: 'sed -i.old 1s/.*/password/ config; rm config.old' });
  await queueShell('Other lines', 'echo more >> config');
  await queueShell('Committed', 'echo more >> config; git commit -qam All');
  await queueShell('The same line', "sed -i.old '1s/$/ and more/' config; rm config.old");
  await once();
  await answer('T-1', 'send_back', 'Again.');
  await answer('T-3', 'accept');
  await once();

  expect(git('log', '--branches', '-p')).not.toContain('password');
  expect(git('diff', '--numstat', 'main', 'nightdesk/T-1')).toBe('2\t0\tconfig');
  expect(git('diff', '--numstat', 'main', 'nightdesk/T-2')).toBe('1\t0\tconfig');
  const [[, kept], ...again] = (await thread('T-3')).matchAll(/config is not committed.* kept as (.*)\.$/gm);
  expect([read(kept), again]).toEqual([expect.stringMatching(/^password and more\n2/), []]);
});

test("a set-up script is the worktree's own, or the person's if the worktree has none", async () => {
  const { queueShell, once, sh, git, configure } = await night(server);
  sh(`echo 'cd "$(dirname "$0")"; echo one > built' > setup; chmod +x setup; git add .; git commit -qm Script
      echo 'echo two >> built' > mine; chmod +x mine`);
  configure({ setup: ['./setup', './mine'] });
  await queueShell('Look', 'cp built seen');
  await once();
  expect(git('show', 'nightdesk/T-1:seen')).toBe('one\ntwo');
});

test('stashes, other branches and commits on no branch are kept on branches that the task names', async () => {
  const { queueShell, once, git, thread } = await night(server);
  const commit = 'echo idea > idea.txt; git add .; git commit -qm Idea';
  await queueShell('Stash', 'echo idea > idea.txt; git add .; git stash -q');
  await queueShell('Branch', `git switch -qc other; ${commit}; git switch -q -`);
  await queueShell('Detach', `git switch -q --detach; ${commit}; git switch -q nightdesk/T-3`);
  await queueShell('End on an older commit', `${commit}; git switch -q --detach HEAD~; echo late > late.txt`);
  await queueShell('End on no branch', `git switch -q --detach; ${commit}`);
  await once();

  const keptBy = async (task) => /It is kept on (\S+)\.$/m.exec(await thread(task))[1];
  for (const task of ['T-1', 'T-2', 'T-3'])
    expect(git('show', `${await keptBy(task)}:idea.txt`)).toBe('idea');
  expect(git('show', `${await keptBy('T-4')}:late.txt`)).toBe('late');
  for (const task of ['T-4', 'T-5']) expect(git('show', `nightdesk/${task}:idea.txt`)).toBe('idea');
  expect(git('stash', 'list')).toBe('');
});

test('changes that git was told not to see are committed, also from a sparse checkout', async () => {
  const { queueShell, once, sh, git } = await night(server);
  sh(
    'mkdir web api; echo a > web/a; echo b > api/b; git add .; git commit -qm Two; git sparse-checkout set web',
  );
  await queueShell('Outside the sparse folders', 'echo more >> api/b');
  await queueShell('Assume unchanged', 'git update-index --assume-unchanged api/b; echo more >> api/b');
  await queueShell('Skip worktree', 'git update-index --skip-worktree api/b; echo more >> api/b');
  await queueShell('Exclude', 'echo api/c >> "$(git rev-parse --git-dir)/info/exclude"; echo more >> api/c');
  await once();
  for (const task of ['T-1', 'T-2', 'T-3'])
    expect(git('diff', '--numstat', 'main', `nightdesk/${task}`)).toBe('1\t0\tapi/b');
  expect(git('diff', '--numstat', 'main', 'nightdesk/T-4')).toBe('1\t0\tapi/c');
});

test('an ignored file is named on its task, and moved out before its worktree is removed', async () => {
  const { ada, queueShell, once, answer, thread, worktreeOf, sh } = await night(server);
  sh('echo node_modules >> .gitignore; git commit -qam Ignore');
  const script = 'mkdir built node_modules; echo result > built/result; echo x > node_modules/x';
  await queueShell('Accepted', script);
  await queueShell('Deleted', script);
  await once();
  expect(await thread('T-1')).toContain(`are: built. Find it in ${worktreeOf('T-1')}.`);

  await answer('T-1', 'accept');
  await ada.delete_task({ task: 'T-2' });
  const { output } = await once();
  const moved = /was moved to (.*): built\./;
  expect(read(moved.exec(await thread('T-1'))[1], 'built/result')).toBe('result\n');
  expect(read(moved.exec(/T-2: What.*/.exec(output)[0])[1], 'built/result')).toBe('result\n');
  expect([existsSync(worktreeOf('T-1')), existsSync(worktreeOf('T-2'))]).toEqual([false, false]);
  expect(worktreeOf('T-1')).not.toContain(' ');
});

test('an agent that breaks its git folder, or locks itself out of a folder, still has its files committed', async () => {
  const { queueShell, once, git } = await night(server);
  const work = 'mkdir deep; echo work > deep/work.txt';
  await queueShell(
    'Objects',
    `${work}; git add .; git commit -qm Mine; rm -rf "$(git rev-parse --git-dir)"/objects/??`,
  );
  await queueShell('Head', `${work}; echo broken > "$(git rev-parse --git-dir)/HEAD"`);
  await queueShell('Lock', `${work}; touch "$(git rev-parse --git-dir)/index.lock"; chmod 0 deep`);
  await once();
  for (const task of ['T-1', 'T-2', 'T-3'])
    expect(git('show', `nightdesk/${task}:deep/work.txt`)).toBe('work');
});

test.runIf(process.platform === 'linux')(
  'when the disk is full, the task says where its work lies, and a later run commits it',
  async () => {
    const before = [];
    const { queueShell, once, answer, sh, thread, worktreeOf, home } = await night(server, { before });
    // A disk of 8 MB, which only the commands that enter this namespace see.
    const disk = join(home, 'disk');
    mkdirSync(disk);
    const mount = ['--unshare-user', '--dev-bind', '/', '/', '--size', '8000000', '--tmpfs', disk];
    const holder = spawn(bwrap(), [...mount, 'sh', '-c', 'echo $$; exec cat']);
    onTestFinished(() => void holder.stdin.end());
    const pid = Number(
      await holder.stdout
        .iterator()
        .next()
        .then(({ value }) => value),
    );
    before.push(nsenter(), `--target=${pid}`, '--user', '--mount', '--preserve-credentials', '--');
    const onDisk = (script) => sh(`${before.join(' ')} sh -ec 'cd ${disk}; ${script}'`);
    onDisk('cp -R ../my*shop shop');
    const run = () => once(['--cwd', join(disk, 'shop'), '--worktrees', join(disk, 'store')]);

    await queueShell('Fill the disk', 'echo work > work.txt; cat /dev/zero > "$XDG_CACHE_HOME" 2>&- || true');
    await run();
    expect(await thread('T-1')).toContain(
      `Not all of its work is on nightdesk/T-1. It lies in ${worktreeOf('T-1')}`,
    );
    await answer('T-1', 'accept');
    await run();
    expect(onDisk('cat store/*/T-1-*/work.txt')).toBe('work');

    onDisk('rm store/*/cache/xdg');
    await run();
    expect(onDisk('git -C shop show nightdesk/T-1:work.txt; git -C shop worktree list | wc -l')).toBe(
      'work\n1',
    );
  },
);

test("an agent's second worktree is not committed, and its commits are kept", async () => {
  const { queueShell, once, git, thread } = await night(server);
  await queueShell(
    'Nested',
    'git worktree add -q inner; cd inner; echo work > work.txt; git add .; git commit -qm Inner',
  );
  await once();
  expect(git('diff', '--name-only', 'main', 'nightdesk/T-1')).toBe('');
  expect(git('show', `${/It is kept on (\S+)\.$/m.exec(await thread('T-1'))[1]}:work.txt`)).toBe('work');
});

test('if a worktree is deleted under its agent, what that has committed is kept', async () => {
  const { queue, start, recorded, cue, git, thread, worktreeOf } = await night(server);
  await queue('Edit', async ({ sh, record, cue, finish }) => {
    sh('echo work > work.txt; git add .; git commit -qm Mine');
    record({});
    await cue('deleted');
    await finish();
  });
  const runner = start(['--once']);
  await recorded(2);
  rmSync(worktreeOf('T-1'), { recursive: true });
  cue('deleted');
  await runner.exited;
  expect(git('show', `${/had committed is on (\S+)\.$/m.exec(await thread('T-1'))[1]}:work.txt`)).toBe(
    'work',
  );
  git('switch', 'nightdesk/T-1');
});

test('a worktree that version 0.1.0 made is resumed where it is, with all that it holds', async () => {
  const { ada, queueShell, once, sh, git, home, worktreeOf } = await night(server);
  await queueShell('Go on', 'cat committed left built > seen');
  const stamp = hash('sha256', (await brief(ada, 'T-1')).created_at).slice(0, 8);
  const old = join(home, 'Library/Application Support/nightdesk-runner/shop', `T-1-${stamp}`);
  sh(`git worktree add -qb nightdesk/T-1 '${old}'; git config branch.nightdesk/T-1.nightdeskTask ${stamp}`);
  sh('echo 1 > committed; git add .; git commit -qm Half; echo 2 > left; echo 3 > built', old);
  await once();
  expect([worktreeOf('T-1'), git('show', 'nightdesk/T-1:seen')]).toEqual([old, '1\n2\n3']);
});

test('a repository with a branch named nightdesk gives its tasks branches of another name', async () => {
  const { queueShell, once, git, standing } = await night(server);
  git('branch', 'nightdesk');
  await queueShell('Edit', 'echo work > work.txt');
  await once();
  expect([await standing(), git('show', 'nightdesk-T-1:work.txt')]).toEqual([['in_review 0'], 'work']);
});

test('with git-crypt, a task reads secrets in the clear and commits them encrypted', async () => {
  const { queueShell, once, sh, git } = await night(server);
  sh(`${gitCrypt()} init; echo '*.secret filter=git-crypt diff=git-crypt' > .gitattributes
      echo one > a.secret; git add .; git commit -qm Secret`);
  await queueShell('Left to the runner', 'cat a.secret a.secret > b.secret');
  await queueShell('Committed', 'cat a.secret a.secret > b.secret; git add .; git commit -qm Mine');
  await once();
  for (const task of ['T-1', 'T-2']) {
    expect(git('cat-file', 'blob', `nightdesk/${task}:b.secret`)).toMatch(/^\0GITCRYPT/);
    expect(git('cat-file', '--filters', `nightdesk/${task}:b.secret`)).toBe('one\none');
  }
});
