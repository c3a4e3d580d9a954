import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { brief } from '../../support/work.ts';
import { night } from './night.ts';

const server = useServer();

test('a task parks with half its work, the next starts clean, and the answer resumes the first', async () => {
  const { ada, queue, start, starts, git, repo, survivors } = await night(server);
  await queue(
    'Add a cache',
    ({ task, fs, sh }) => {
      const answer = task.decisions?.[0].answer;
      if (answer) {
        fs.appendFileSync('cache.txt', `second half, with ${answer.label}\n`);
        return sh('nightdesk criteria all && nightdesk done "$NIGHTDESK_TASK" --summary "It caches."');
      }
      fs.writeFileSync('cache.txt', 'first half\n');
      sh(
        'nightdesk ask "Which store?" -o Postgres -o "Redis :: More to run" --recommend Postgres --reasoning "It is there."',
      );
    },
    { acceptance_criteria: ['It caches'] },
  );
  await queue('Fix a typo', ({ finish }) => finish({ 'typo.txt': 'fixed\n' }));

  const runner = start(['--watch', '--setup', 'echo ran >> built']);
  await runner.prints(/R-1 ended.*Nothing is ready. Watching/s);
  expect(runner.output).toContain('Night budget: 25 tasks, 480 minutes, $25, 10 open questions.');
  const [parked, next] = starts();
  expect((await brief(ada, 'T-1')).status).toBe('needs_input');
  expect(readFileSync(join(parked.cwd, 'cache.txt'), 'utf8')).toBe('first half\n');
  expect(next).toMatchObject({ ref: 'T-2', files: ['.git', '.gitignore', 'README.md', 'built'] });
  expect((await ada.list_runners()).items).toMatchObject([{ alive: true, state: 'waiting', wakes: 'watch' }]);

  await ada.decide({ decision: 'D-1', choice: 'o2' });
  await runner.prints(/R-2 ended/);
  expect(starts('T-1')[1].cwd).toBe(parked.cwd);
  expect(readFileSync(join(parked.cwd, 'built'), 'utf8')).toBe('ran\n');
  expect(await brief(ada, 'T-1')).toMatchObject({ status: 'in_review', proof: { links: ['nightdesk/T-1'] } });
  expect((await ada.get_decision({ decision: 'D-3' })).decision.links).toEqual(['nightdesk/T-1']);
  expect(git('show', 'nightdesk/T-1:cache.txt')).toBe('first half\nsecond half, with Redis');
  expect(git('diff', '--name-only', 'main', 'nightdesk/T-2')).toBe('typo.txt');
  expect([git('log', '--format=%s'), git('status', '--short'), readdirSync(repo).length]).toEqual([
    'Begin',
    '',
    4,
  ]);

  runner.child.kill('SIGINT');
  expect(await runner.exited).toBe(0);
  expect([survivors(), (await ada.list_runners()).items]).toEqual([[], []]);
});

test("even with no sandbox, a task's text runs nothing, and the agent has no key of Nightdesk's but its own", async () => {
  const { ada, agent, queue, once, starts, git, home } = await night(server);
  const title = `$(touch x) \`touch x\`; touch ${home}/x --help \u001b[2J`;
  await queue(
    title,
    ({ fs, sh, finish }) => {
      // Hooks would run outside the agent's sandbox.
      fs.mkdirSync('hooks');
      for (const name of ['pre-commit', 'post-commit'])
        fs.writeFileSync(`hooks/${name}`, '#!/bin/sh\ntouch x\n', { mode: 0o755 });
      sh('git switch -q -c elsewhere');
      return finish();
    },
    { description: title },
  );
  git('config', 'core.hooksPath', 'hooks');
  const secrets = {
    DATABASE_URL: 'postgres://desk:secret@db/desk',
    PGPASSWORD: 'secret',
    REDIS_URL: 'redis://cache',
    SLACK_BOT_TOKEN: 'xoxb-secret',
    COPY_OF_IT: `Bearer ${ada.key}`,
  };
  const runner = await once(['--no-sandbox', '--', 'two words'], 0, {
    ...secrets,
    ANTHROPIC_API_KEY: 'their own login',
  });

  const [{ args, env, prompt }] = starts();
  expect(readdirSync(home, { recursive: true }).filter((path) => /(^|\/)x$/.test(path))).toEqual([]);
  expect(existsSync('x')).toBe(false);
  expect(args).toEqual(['two words']);
  expect(prompt).toContain(JSON.stringify(title));
  expect(runner.output).not.toContain('\u001b');
  expect(git('log', '-1', '--format=%s', 'nightdesk/T-1')).toBe(`T-1: ${title}`);
  expect(git('branch', '--format=%(refname:short)')).toBe('main\nnightdesk/T-1');
  expect(
    Object.keys(env)
      .filter((name) => name.startsWith('NIGHTDESK') || name in secrets)
      .sort(),
  ).toEqual(['NIGHTDESK_KEY', 'NIGHTDESK_TASK', 'NIGHTDESK_URL']);
  expect(JSON.stringify(env)).not.toMatch(new RegExp(`${agent.key}|touch`));
  expect(env).toMatchObject({ NIGHTDESK_TASK: 'T-1', ANTHROPIC_API_KEY: 'their own login' });
});

test('a task starts from the branches that it waited for, and a conflict parks it', async () => {
  const { ada, queue, once, starts, git } = await night(server);
  const write = async ({ task, fs, call, cue }) => {
    // Branches are merged in the order in which their tasks were finished.
    if (task.title === 'Right') await cue('Left');
    // The outcome comes first, so that the next task is ready before this work is committed.
    await call('complete_task', { summary: 'Done.' });
    fs.writeFileSync(`${process.env.RECORDS}.${task.title}`, '');
    fs.writeFileSync('README.md', `${task.title}\n`);
  };
  await queue('Left', write, { agent_ok: true });
  await queue('Right', write, { agent_ok: true });
  const read = ({ finish }) => finish();
  await queue('After left', read, { depends_on: ['T-1'] });
  await queue('After both', read, { depends_on: ['T-1', 'T-2'] });
  await once(['--parallel', '3']);
  expect(git('show', 'nightdesk/T-3:README.md')).toBe('Left');
  expect(starts('T-4')).toEqual([]);
  const [conflict] = (await brief(ada, 'T-4')).decisions;
  expect(conflict).toMatchObject({
    status: 'open',
    question: expect.stringContaining('nightdesk/T-2 conflicts'),
  });

  await ada.decide({ decision: conflict.ref, choice: 'recommended' });
  await once();
  expect(starts('T-4')[0].prompt).toContain('conflict markers that a merge left in ["README.md"]');
  expect(git('show', 'nightdesk/T-4:README.md')).toMatch(/<<<<<<<.*Left.*Right/s);
});

test("no agent works in the person's own checkout, or on another workspace's branch", async () => {
  const { ada, queue, once, starts, git, repo } = await night(server);
  mkdirSync(join(repo, 'web'));
  writeFileSync(join(repo, 'web/page'), '');
  git('add', '.');
  git('commit', '-m', 'Add the page');
  git('branch', 'nightdesk/T-1', 'HEAD~');
  git('config', 'branch.nightdesk/T-1.nightdeskTask', 'earlier');
  await queue('Edit', ({ finish }) => finish({ page: 'more\n' }));
  renameSync(join(repo, 'nightdesk.yaml'), join(repo, 'web/nightdesk.yaml'));
  const inWeb = () => once(['--cwd', join(repo, 'web')]);
  await inWeb();
  expect(git('branch', '--format=%(refname:short)').split('\n')).toEqual([
    'main',
    'nightdesk/T-1',
    'nightdesk/T-1-earlier',
  ]);

  git('switch', 'nightdesk/T-1');
  await ada.decide({ decision: 'D-1', choice: 'send_back', note: 'Again.' });
  await inWeb();
  expect((await ada.get_decision({ decision: 'D-2' })).decision.question).toContain(`checked out in ${repo}`);

  git('switch', 'main');
  await ada.decide({ decision: 'D-2', choice: 'recommended' });
  await inWeb();
  expect(git('show', 'nightdesk/T-1:web/page')).toBe('more\nmore');

  git('branch', '-D', 'nightdesk/T-1');
  await queue('Another', ({ finish }) => finish());
  await inWeb();
  expect(existsSync(starts()[0].cwd)).toBe(false);
});
