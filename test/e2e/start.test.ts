// `nightdesk start` as a person runs it: the built program, on its private Postgres.
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { runningCluster } from '../../src/platform/postgres/cluster.ts';
import { browser, tokenOf } from '../features/people/browser.ts';
import { cliWith } from '../support/cli.ts';
import { restClient } from '../support/client.ts';
import { query } from '../support/postgres.ts';
import { launch } from '../support/process.ts';

// Closed to other users, with a space, and too long for a socket's path.
const scratch = mkdtempSync(join(tmpdir(), 'nightdesk-start-'));
const home = join(scratch, `my home ${'x'.repeat(100)}`);
const env = { NIGHTDESK_HOME: home, PORT: '0' };
afterAll(() => rmSync(scratch, { recursive: true }));

async function start() {
  const run = launch(['start'], env);
  const [, url] = await run.prints(/running at (\S+)[\s\S]*connect/);
  const { key } = JSON.parse(readFileSync(join(home, 'login.json'), 'utf8'));
  return { run, url, owner: restClient(url, key) };
}

test('the first start asks nothing, keeps its data private, and refuses a second start', async () => {
  const { run, url, owner } = await start();
  expect(run.output).toContain(`${url}/sign-in/`);
  expect(run.output).not.toContain(owner.key);
  for (const path of ['healthz', 'readyz']) expect((await fetch(`${url}/${path}`)).status).toBe(200);
  expect((await owner.add_task({ title: 'First' })).task.ref).toBe('T-1');

  const [postgres] = await query(
    await runningCluster(home),
    `select current_setting('fsync') as fsync, current_setting('listen_addresses') as tcp, current_setting('unix_socket_directories') as folder`,
  );
  expect(postgres).toMatchObject({ fsync: 'on', tcp: '' });
  for (const path of [postgres.folder, home, join(home, 'login.json')])
    expect(statSync(path).mode & 0o077).toBe(0);

  const second = launch(['start'], env);
  expect([await second.exited, second.output]).toEqual([1, expect.stringContaining('already running')]);

  const admin = launch(
    [
      'admin',
      'create-workspace',
      'Other',
      '--email',
      'Bo@example.com',
      '--timezone',
      'Asia/Kolkata',
      '--json',
    ],
    env,
  );
  expect(await admin.exited).toBe(0);
  const made = JSON.parse(admin.output);
  expect(made).toMatchObject({
    workspace: { name: 'Other' },
    person: { email: 'bo@example.com' },
    sign_in_url: expect.stringContaining(url),
  });
  expect(await restClient(url, made.key).list_tasks()).toEqual({ items: [], total: 0 });
});

test('a start prints a link only until the owner has a password, and a terminal can always get one', async () => {
  const first = await start();
  const tab = browser(first.url);
  await tab.auth.link({ token: tokenOf(/\S+\/sign-in\/\S+/.exec(first.run.output)[0]) });
  await tab.api.set_password({ password: 'correct horse battery' });
  first.run.child.kill();
  await first.run.exited;
  expect(first.run.output).not.toContain('correct horse');

  const { run, url } = await start();
  expect(run.output).not.toMatch(/sign.in/i);
  const cli = cliWith(env);
  expect(await cli('admin', 'sign-in-link')).toMatchObject({
    status: 7,
    stdout: '',
    stderr: expect.stringContaining('terminal'),
  });
  const atTerminal = (...args) => cli.atTerminal(['admin', 'sign-in-link', ...args]).ended;
  expect((await atTerminal('--email', 'nobody@example.com')).status).toBe(4);
  for (const [args, workspace] of [
    [[], 'Nightdesk'],
    [['--email', ' BO@example.com'], 'Other'],
  ]) {
    const back = browser(url);
    await back.auth.link({ token: tokenOf((await atTerminal(...args)).stdout) });
    expect(await back.api.whoami()).toMatchObject({ workspace, may_reset_password: true });
  }
});

test('SIGTERM finishes calls in flight and stops Postgres', async () => {
  const { run, url, owner } = await start();
  const agent = restClient(url, (await owner.create_key({ name: 'claude' })).key);
  const waiting = agent.next_task({ wait_seconds: 50 });
  await expect.poll(async () => (await owner.list_keys()).items.at(-1).last_used_at).toBeDefined();
  run.child.kill('SIGTERM');
  expect((await waiting).reason).toBe('empty');
  expect(await run.exited).toBe(0);
  expect(await runningCluster(home)).toBeUndefined();
});

test('nothing acknowledged is lost to kill -9 of the server or of Postgres', async () => {
  const killed = await start();
  await killed.owner.add_task({ title: 'Before the kill' });
  killed.run.child.kill('SIGKILL');
  await expect.poll(() => runningCluster(home)).toBeUndefined();

  const { owner, url } = await start();
  await owner.add_task({ title: 'Before the crash' });
  process.kill(Number.parseInt(readFileSync(join(home, 'postgres/postmaster.pid'), 'utf8'), 10), 'SIGKILL');
  const answers = [];
  await expect
    .poll(
      async () => {
        const { error, total } = await owner.send('list_tasks', {});
        answers.push(error?.code ?? total);
        return answers.includes('unavailable') && total;
      },
      { interval: 1 },
    )
    .toBe(3);
  expect(new Set(answers.filter((answer) => answer !== 3))).toEqual(new Set(['unavailable']));
  expect((await fetch(`${url}/readyz`)).status).toBe(200);
});
