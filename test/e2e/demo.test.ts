// `nightdesk demo` as a newcomer runs it: the built program, entered by the link that it prints.
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { post } from '../support/client.ts';
import { launch } from '../support/process.ts';

/** Starts the demo among the settings of a real installation, none of which would work if it used them. */
function launchDemo() {
  const scratch = mkdtempSync(join(tmpdir(), 'nightdesk-demo-test-'));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const run = launch(['demo'], {
    TMPDIR: scratch,
    NIGHTDESK_HOME: join(scratch, 'real-home'),
    DATABASE_URL: 'not a database',
    REDIS_URL: 'not a Redis',
    SLACK_BOT_TOKEN: 'not a token',
  });
  return { run, scratch };
}

async function signIn(run) {
  const [, url, token] = await run.prints(/Sign in {2}(\S+)\/sign-in\/(\S+)\n/);
  const headers = { origin: url, 'sec-fetch-site': 'same-origin' };
  const signedIn = await post(`${url}/auth/link`, undefined, { token }, { headers });
  headers.cookie = signedIn.headers.get('set-cookie').split(';')[0];
  return async (name, input = {}) => {
    const body = await (await post(`${url}/api/v1/${name}`, undefined, input, { headers })).json();
    if (body.error) throw new Error(`${name}: ${body.error.message}`);
    return body;
  };
}

test('an answer resumes its task and frees the next ones, and stopping leaves nothing behind', async () => {
  const { run, scratch } = launchDemo();
  const call = await signIn(run);
  const { items: inbox } = await call('list_decisions');
  expect(new Set(inbox.map(({ kind }) => kind))).toEqual(
    new Set(['question', 'plan', 'completion', 'proposal']),
  );
  expect(new Set(inbox.map(({ asked_by }) => asked_by))).toEqual(new Set(['Scripted agent']));
  expect((await call('list_runs')).items).toMatchObject([
    { status: 'open' },
    { report: { counts: { finished: 5, declined: 1, unfinished: 0 }, spent: { cost_usd: 6.42 } } },
  ]);

  const [question] = inbox;
  expect(question).toMatchObject({ kind: 'question', task: 'T-2', holds_up: 4 });
  await call('decide', { decision: question.ref, choice: 'o2' });
  await run.prints(/T-2 is done/);
  const { task } = await call('get_task', { task: 'T-2' });
  expect([task, ...task.steps].map(({ status }) => status)).toEqual(['done', 'done', 'done', 'done']);
  expect(task.proof.summary).toContain(`> ${question.options[1].label}`);
  for (const freed of [/T-3 is done/, /T-4 waits for your review/, /T-5 is done/]) await run.prints(freed);

  const [home] = readdirSync(scratch);
  const [postgres, , , , socketFolder] = readFileSync(
    join(scratch, home, 'postgres/postmaster.pid'),
    'utf8',
  ).split('\n');
  run.child.kill('SIGINT');
  expect(await run.exited).toBe(0);
  expect([readdirSync(scratch), existsSync(socketFolder)]).toEqual([[], false]);
  expect(() => process.kill(Number(postgres), 0)).toThrow('ESRCH');
});

test('the agent revises a plan, takes a new task, and lets go of one that is taken from it', async () => {
  const { run } = launchDemo();
  const call = await signIn(run);
  const plans = async () => (await call('list_decisions', { kind: 'plan', task: 'T-7' })).items;
  await call('decide', { decision: (await plans())[0].ref, choice: 'revise', note: 'Add a €10 card.' });
  const add = async (title) =>
    (await call('add_task', { title, assignee: 'agent', agent_ok: true })).task.ref;
  const own = await add('Mine \u001b[2J');
  const taken = await add('Taken');
  await run.prints(new RegExp(`${taken} started`));
  await call('update_task', { task: taken, status: 'cancelled' });

  await run.prints(/T-7 has a new plan/);
  const [revised] = await plans();
  expect(revised.plan).toContain('Add a €10 card.');
  await call('decide', { decision: revised.ref, choice: 'approve' });
  await run.prints(new RegExp(`${own} is done`));
  expect((await call('get_task', { task: own })).task.proof.summary).toContain('did no real work');
  await run.prints(new RegExp(`${taken} left unfinished`));
  await run.prints(/T-7 waits for your review/);
  expect(run.output).not.toContain('\u001b');
});

test('stopping it while it sets up leaves nothing behind either', async () => {
  const { run, scratch } = launchDemo();
  await run.prints(/Setting up/);
  run.child.kill('SIGINT');
  expect([await run.exited, readdirSync(scratch)]).toEqual([0, []]);
});
