// Each test has its own servers, and they spend their time waiting for leases, so they run side by side.
import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, test, vi } from 'vitest';
import { createApp } from '../../src/app.ts';
import { createLog } from '../../src/platform/log.ts';
import { packageRoot } from '../../src/platform/package.ts';
import { startCluster } from '../../src/platform/postgres/cluster.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { loop } from '../../workers/loop.ts';
import { query } from '../support/postgres.ts';
import { startRedis } from '../support/redis.ts';
import { startSlack } from '../support/slack.ts';
import { startWithSlack } from '../support/slack-server.ts';

async function setUp({ onTestFinished }, backend, mode = 'http') {
  const keep = (running) => {
    onTestFinished(() => running.stop());
    return running;
  };
  const slack = keep(await startSlack({ mode }));
  const redis = backend === 'Redis' ? keep(await startRedis()) : undefined;
  const start = async (env, roles) =>
    keep(await startWithSlack(slack, { REDIS_URL: redis?.url, ...env }, roles));
  /** A process of its own, so that it can be killed. */
  function workerBeside({ databaseUrl: DATABASE_URL, app }) {
    const { NIGHTDESK_HOME } = app.settings;
    const worker = spawn(process.execPath, [join(packageRoot, 'bin/nightdesk.js'), 'worker'], {
      env: { ...slack.env, DATABASE_URL, REDIS_URL: redis?.url, NIGHTDESK_HOME, LOG_LEVEL: 'error' },
      stdio: 'inherit',
    });
    keep({ stop: () => void worker.kill('SIGKILL') });
    return worker;
  }
  return { slack, redis, start, keep, workerBeside };
}

describe.concurrent.each(['Postgres', 'Redis'])('with the queue on %s', (backend) => {
  test('a worker that is killed as it posts leaves one message, which another finishes', async (context) => {
    const { slack, start, workerBeside } = await setUp(context, backend);
    const web = await start({}, { worker: false });
    const worker = workerBeside(web);
    const { user, ask } = await web.desk();
    slack.fail('chat.postMessage', 'hang');
    await ask();
    const message = await user.message();
    worker.kill('SIGKILL');
    await once(worker, 'exit');

    const heir = await start({ DATABASE_URL: web.databaseUrl });
    await user.click(message);
    await message.rewritten();
    context.expect(user.messages).toHaveLength(1);
    context.expect(await heir.breaches()).toEqual([]);
  });

  test('a stop cuts short a call that Slack does not answer, and the next start finishes it', async (context) => {
    const { slack, start } = await setUp(context, backend);
    const first = await start();
    const { user, ask } = await first.desk();
    slack.fail('chat.postMessage', 'hang');
    await ask();
    await user.message();
    await first.stop();
    context
      .expect(await query(first.databaseUrl, 'select lease_id, last_error from outbox'))
      .toEqual([{ lease_id: null, last_error: context.expect.not.stringMatching(/timeout/i) }]);

    const second = await start({ DATABASE_URL: first.databaseUrl });
    await second.idle();
    context.expect(await second.sql('select state from deliveries')).toEqual([{ state: 'sent' }]);
    context.expect(user.messages).toHaveLength(1);
  });

  test('decisions go on after Postgres has crashed and come back', async (context) => {
    const { start, keep } = await setUp(context, backend);
    const home = mkdtempSync(join(tmpdir(), 'nightdesk-test-'));
    keep({ stop: () => rmSync(home, { recursive: true }) });
    const { url } = keep(await startCluster(home, createLog('silent')));
    const server = await start({ DATABASE_URL: url });
    const { user, ask } = await server.desk();
    await ask({ question: 'Before?' });
    await server.idle();

    const [{ pid, since }] = await query(
      url,
      `select split_part(pg_read_file('postmaster.pid'), E'\\n', 1)::int as pid, pg_postmaster_start_time() as since`,
    );
    process.kill(pid, 'SIGQUIT');
    const restarted = () =>
      query(url, `select where pg_postmaster_start_time() > $1::timestamptz + '1 ms'`, [since]);
    await context.expect.poll(restarted).toHaveLength(1);
    await ask({ question: 'After?' });
    await user.click(await user.message('After?'));
    await server.idle();
    context.expect(user.messages.map(({ buttons }) => buttons.length)).toEqual([3, 0]);
  });
});

test.concurrent.for([
  ['directly', ({ database }) => database.session(() => {})],
  ['in the pipeline', ({ pipeline }) => pipeline.authenticate({ kind: 'system', workspaceId: 1 }, 'system')],
])('an outage that a worker meets %s is not logged as an error', async ([, step], { expect }) => {
  const log = { debug: vi.fn(), warn: vi.fn(), error: vi.fn() };
  const nowhere = join(tmpdir(), randomUUID());
  const app = createApp(readSettings({ NIGHTDESK_HOME: nowhere }), `postgres:///gone?host=${nowhere}`, log);
  await loop(app, { name: 'sweeper', everyMs: 1000 }, () => step(app))();
  expect(log.debug).toHaveBeenCalledOnce();
  expect(log.error).not.toHaveBeenCalled();
});

describe.concurrent('Redis', () => {
  test('down at start, it holds up only the messages', async (context) => {
    const { redis, start } = await setUp(context, 'Redis');
    await redis.stop();
    const { user, ask } = await (await start()).desk();
    await ask();
    await redis.start();
    context.expect((await user.message()).labels).toEqual(['Postgres', 'SQLite', 'Answer in words…']);
  });

  test('gone, it does not keep the server from stopping', async (context) => {
    const { redis, start } = await setUp(context, 'Redis');
    const server = await start();
    const { user, ask } = await server.desk();
    await ask();
    await server.idle();
    await redis.stop();
    await ask();
    await context.expect.poll(() => server.sql('select from outbox where offer_at > now()')).toHaveLength(1);
    await server.stop();
    context.expect(user.messages).toHaveLength(1);
    context.expect(await query(server.databaseUrl, 'select from outbox')).toHaveLength(1);
  });

  test('emptied with jobs waiting, it loses none', async (context) => {
    const { slack, redis, start } = await setUp(context, 'Redis');
    const server = await start();
    const { user, ask } = await server.desk();
    // Every worker is kept busy, so that the last jobs are still in Redis.
    slack.fail('chat.postMessage', 'hang', { times: 8 });
    for (let count = 0; count < 10; count++) await ask();
    await context.expect.poll(() => server.sql('select from outbox where offer_at > now()')).toHaveLength(10);
    await redis.empty();
    await server.idle();
    context.expect(user.messages).toHaveLength(10);
  });
});

test.concurrent('in a storm of faults each of 200 decisions arrives once, and no dead button stays', async (context) => {
  const { expect } = context;
  const { slack, redis, start, workerBeside } = await setUp(context, 'Redis', 'socket');
  const web = await start({}, { worker: false });
  const worker = workerBeside(web);
  const [plan] = await fc.sample(
    fc.array(fc.constantFrom(429, 500, 'lost', 'fatal_error'), { minLength: 40, maxLength: 40 }),
    { numRuns: 1 },
  );
  const spoil = (method, faults) => {
    for (const fault of faults) {
      slack.fail(method, fault);
      slack.fail(method, undefined, { times: 3 });
    }
  };
  spoil('chat.postMessage', plan.slice(0, 10));
  slack.fail('chat.postMessage', 'hang', { times: 2 });
  spoil('chat.postMessage', plan.slice(10, 24));
  spoil('chat.update', plan.slice(24, 36));
  spoil('conversations.history', plan.slice(36));

  // Twelve people get theirs one by one, and one gets a burst.
  const shares = [80, ...Array(12).fill(10)];
  const desks = await Promise.all(shares.map(() => web.desk()));
  const asking = Promise.all(
    desks.map(async ({ owner, ask }, index) => {
      await owner.update_settings({ night_budget: { max_open_questions: null } });
      for (let count = 0; count < shares[index]; count++) await ask();
    }),
  );
  await expect
    .poll(() => slack.calls.filter(({ fault }) => fault === 'hang'), { timeout: 60_000 })
    .toHaveLength(2);
  worker.kill('SIGKILL');
  await once(worker, 'exit');
  await redis.empty();
  workerBeside(web);
  await asking;
  await web.idle();

  for (const [index, { user }] of desks.entries()) {
    const named = user.messages.flatMap(({ words }) => [...new Set(words.match(/D-\d+/g))]);
    expect(named.sort()).toEqual(Array.from({ length: shares[index] }, (_, n) => `D-${n + 1}`).sort());
  }

  const posted = desks.map(({ user }) => user.messages.length);
  for (const { owner, user } of desks) {
    if (user === desks[6].user) await slack.drop();
    await Promise.all(user.messages.slice(0, 5).map((message) => user.click(message)));
    await expect.poll(async () => (await owner.list_decisions({ status: 'answered' })).total).toBe(5);
    const { items } = await owner.list_decisions({ limit: 200 });
    await owner.decide_many({ decisions: items.map(({ ref }) => ref), choice: 'o2' });
  }
  await web.idle();
  expect(desks.map(({ user }) => user.messages.length)).toEqual(posted);
  expect(desks.flatMap(({ user }) => user.messages.flatMap(({ controls }) => controls))).toEqual([]);
  expect(new Set(slack.calls.map(({ fault }) => fault))).toEqual(new Set([undefined, 'hang', ...plan]));
  expect(await web.breaches()).toEqual([]);
}, 180_000);
