// What a task starts from: the base, and the code of all that it waited for.
import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { brief } from '../../support/work.ts';
import { night } from './night.ts';

const server = useServer();

const commit = (name) => `echo ${name} > ${name}.txt; git add .; git commit -qm ${name}`;
/** The files of the tests' own commits that a task's last agent found. */
const found = (starts, task) =>
  starts(task)
    .at(-1)
    .files.filter((file) => file.endsWith('.txt'));
const WITH_ORIGIN = `git clone -q --bare . ../origin; git remote add origin ../origin; git fetch -q
git branch -qu origin/main; git clone -q ../origin ../colleague`;
const pushed = (name) => `cd ../colleague; git pull -q; ${commit(name)}; git push -q`;

test('the base is the default branch, whatever is checked out, and the banner, report and review name it', async () => {
  const { ada, queueShell, once, sh, starts, report } = await night(server);
  sh(`git switch -qc experiment; ${commit('experiment')}`);
  await queueShell('From main', '');
  expect((await once()).output).toContain('Tasks start from main.');
  expect((await report()).summary).toMatch(/The base is main, at \w{7}\./);
  expect((await brief(ada, 'T-1')).proof).toMatchObject({ base: 'main' });

  await queueShell('From the checkout', '');
  await once(['--base', 'HEAD']);
  expect([found(starts, 'T-1'), found(starts, 'T-2')]).toEqual([[], ['experiment.txt']]);
  expect((await once(['--base', 'mian'], 4)).output).toContain(
    'The base "mian" is no branch or commit here.',
  );
});

test('of the base and its upstream, the one that contains the other is used, or else the local one', async () => {
  const { queueShell, once, sh, git, starts, report } = await night(server);
  sh(WITH_ORIGIN);
  const run = async () => {
    const task = await queueShell('Look', '');
    await once();
    return [found(starts, task), (await report()).summary];
  };
  sh(pushed('theirs'));
  expect(await run()).toEqual([['theirs.txt'], expect.stringContaining('The base is origin/main')]);
  expect(git('log', '--format=%s', 'main')).toBe('Begin');

  sh(`git merge -q origin/main; ${commit('ours')}`);
  expect(await run()).toEqual([['ours.txt', 'theirs.txt'], expect.stringContaining('The base is main')]);

  sh(pushed('later'));
  expect(await run()).toEqual([['ours.txt', 'theirs.txt'], expect.stringContaining('have diverged')]);

  sh('mv ../origin ../gone');
  expect(await run()).toEqual([['ours.txt', 'theirs.txt'], expect.stringContaining('could not be fetched')]);
});

test('each resume merges the base in, and the agent resolves a conflict', async () => {
  const { queueShell, once, sh, git, starts, answer, thread } = await night(server);
  await queueShell('Clean', 'echo work >> work.txt');
  await queueShell('Resolves', 'echo Ours > README.md');
  await queueShell('Leaves the markers', 'echo Ours >> README.md');
  await once();
  sh(`echo Theirs > README.md; ${commit('newer')}`);
  for (const task of ['T-1', 'T-2', 'T-3']) await answer(task, 'send_back', 'Again.');
  await once();

  expect(found(starts, 'T-1')).toEqual(['newer.txt', 'work.txt']);
  expect(starts('T-2')[1].prompt).toContain('conflict markers that a merge left in ["README.md"]');
  expect(git('diff', '--numstat', 'main', 'nightdesk/T-2')).toBe('1\t1\tREADME.md');
  expect(await thread('T-2')).not.toContain('conflict markers');
  expect(await thread('T-3')).toContain('nightdesk/T-3 still has conflict markers in README.md.');
});

test('a conflict that fails the set-up is left to the agent, who is told to run that', async () => {
  const { queueShell, once, sh, git, starts, answer, configure, standing } = await night(server);
  const setup = "! grep '<<<' README.md && touch made";
  configure({ setup });
  await queueShell('Edit', 'echo Ours > README.md; touch made');
  await once();
  sh('echo Theirs > README.md; git commit -qam Theirs');
  await answer('T-1', 'send_back', 'Again.');
  await once();
  expect(starts('T-1')[1].prompt).toContain(`Mend that, and run it again: ${JSON.stringify([setup])}`);
  expect([await standing(), git('diff', '--name-only', 'main', 'nightdesk/T-1')]).toEqual([
    ['in_review 0'],
    'README.md',
  ]);
});

test("commits that the base has dropped do not come back as a task's work", async () => {
  const { queueShell, once, sh, git, answer, thread } = await night(server);
  sh(commit('secret'));
  await queueShell('Edit', 'echo work >> work.txt');
  await once();
  sh(`git branch backup; git reset -q --hard HEAD~; ${commit('clean')}`);
  await answer('T-1', 'send_back', 'Again.');
  await once();
  expect(git('log', '--format=', '--numstat', 'main..nightdesk/T-1')).toBe('1\t0\twork.txt\n1\t0\twork.txt');
  const [, kept] = /The old commits are kept on (.*)\.$/m.exec(await thread('T-1'));
  expect(git('show', `${kept}:secret.txt`)).toBe('secret');
});

test('a base that cannot be fetched has dropped nothing', async () => {
  const { queueShell, once, sh, starts, answer } = await night(server);
  sh(`${WITH_ORIGIN}; ${pushed('theirs')}`);
  await queueShell('Edit', 'echo work >> work.txt');
  await once();
  sh('mv ../origin ../gone');
  await answer('T-1', 'send_back', 'Again.');
  await once();
  expect(found(starts, 'T-1')).toEqual(['theirs.txt', 'work.txt']);
});

test('a task that resumes in another clone asks for its branch, and goes on from it', async () => {
  const { ada, queueShell, once, sh, git, starts, answer, repo, home } = await night(server);
  sh(`${WITH_ORIGIN}; git remote set-url origin '${home}/origin'; cp nightdesk.yaml ../colleague`);
  sh(`git -C ../colleague remote set-url origin '${home}/origin'`);
  await queueShell('Edit', 'echo work >> work.txt');
  await once();
  await answer('T-1', 'send_back', 'Again.');
  const inClone = () => once(['--cwd', `${home}/colleague`]);
  await inClone();
  expect((await ada.get_decision({ decision: 'D-2' })).decision.question).toContain(repo);
  expect(starts()).toHaveLength(1);

  sh('git push -q origin nightdesk/T-1; git -C ../colleague fetch -q');
  await answer('T-1', 'recommended');
  await inClone();
  expect(git('-C', '../colleague', 'show', 'nightdesk/T-1:work.txt')).toBe('work\nwork');
});

const LATER_EDIT = 'echo edited > first.txt; git commit -qam Later';

test.each([
  ['is still a branch', '', 'first'],
  ['was merged', 'git merge -q nightdesk/T-1; git branch -D nightdesk/T-1', 'first'],
  ['was squashed', `git merge -q --squash nightdesk/T-1; git commit -qm Squash; ${LATER_EDIT}`, 'edited'],
  [
    'was squashed, and its branch deleted',
    `git merge -q --squash nightdesk/T-1; git commit -qm Squash; git branch -D nightdesk/T-1; ${LATER_EDIT}`,
    'edited',
  ],
  [
    'was squashed with a change by hand',
    'git merge -q --squash nightdesk/T-1; echo edited > first.txt; git commit -qa --no-edit',
    'edited',
  ],
  [
    'was rebased',
    `git commit -q --allow-empty -m Other; git cherry-pick main..nightdesk/T-1; ${LATER_EDIT}`,
    'edited',
  ],
])(
  "a task has the code that it waited for, through a person's task, if that %s",
  async (_how, landing, text) => {
    const { ada, queueShell, once, sh, git, answer } = await night(server);
    await queueShell('First', `${commit('half')}; echo first > first.txt`);
    await ada.add_task({ title: 'By hand', depends_on: ['T-1'] });
    await queueShell('Last', 'cat half.txt first.txt > seen', { depends_on: ['T-2'] });
    await once();
    await answer('T-1', 'accept');
    sh(landing);
    await ada.complete_task({ task: 'T-2' });
    await once();
    expect(git('show', 'nightdesk/T-3:seen')).toBe(`half\n${text}`);
  },
);

test('a task whose earlier code is nowhere parks with a question, and starts once it is back', async () => {
  const { ada, queueShell, once, sh, git, starts, answer } = await night(server);
  await queueShell('First', 'echo first > first.txt');
  await queueShell('Second', '', { depends_on: ['T-1'] });
  await once();
  await answer('T-1', 'accept');
  git('branch', '-D', 'nightdesk/T-1');
  await once();
  const { decision } = await ada.get_decision({ decision: 'D-2' });
  expect([decision.question, starts('T-2')]).toEqual([expect.stringContaining('T-2 builds on T-1'), []]);

  sh(/`(git branch .*)` brings it back/.exec(decision.reasoning)[1]);
  await answer('T-2', 'recommended');
  await once();
  expect(found(starts, 'T-2')).toEqual(['first.txt']);
});
