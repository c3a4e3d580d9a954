// The built program through real outages. The tests spend their time waiting for deadlines, so they run side by side.
import { randomBytes, randomUUID } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inject, test, vi } from 'vitest';
import { lockedCluster } from '../../src/platform/postgres/cluster.ts';
import { restClient } from '../support/client.ts';
import {
  canMountDisk,
  freeze,
  mountDisk,
  postmasterOf,
  startPostgresProxy,
  startProxy,
} from '../support/outages.ts';
import { newDatabase, query } from '../support/postgres.ts';
import { launch } from '../support/process.ts';
import { ALLOW_LOOPBACK, startReceiver } from '../support/receiver.ts';
import { startRedis } from '../support/redis.ts';
import { times } from '../support/work.ts';

// Five servers make their databases at once, which takes a slow machine most of a minute.
vi.setConfig({ testTimeout: 180_000 });

/** `nightdesk start`, and the ways to ask how it is. */
async function start(context, settings = {}) {
  const scratch = mkdtempSync(join(tmpdir(), 'nightdesk-outage-'));
  context.onTestFinished(() => rmSync(scratch, { recursive: true, maxRetries: 5 }));
  const env = { NIGHTDESK_HOME: scratch, PORT: '0', ...settings };
  const home = env.NIGHTDESK_HOME;
  const run = launch(['start'], env, { test: context });
  const [, url] = await run.prints(/running at (\S+)[\s\S]*connect/);
  const { key } = JSON.parse(readFileSync(join(home, 'login.json'), 'utf8'));
  const owner = restClient(url, key);
  await owner.add_task({ title: 'Before' });
  return {
    run,
    home,
    owner,
    scratch,
    command: (...args) => launch(args, env, { test: context }),
    async readiness() {
      const body = await (await fetch(`${url}/readyz`)).json();
      return body.error?.message ?? 'ready';
    },
    /** What each failed check says. */
    async doctor() {
      const doctor = launch(['doctor', '--json'], env, { test: context });
      await doctor.exited;
      const failed = JSON.parse(doctor.output).checks.filter(({ status }) => status === 'failed');
      return Object.fromEntries(failed.map(({ name, detail }) => [name, detail]));
    },
  };
}

/** The promise is a deadline, so it is the one thing that these tests time. */
async function withinTenSeconds({ expect }, work) {
  const started = performance.now();
  const result = await work();
  expect(performance.now() - started).toBeLessThan(10_000);
  return result;
}

async function expectRecovery({ expect }, { owner, readiness, doctor }) {
  await expect.poll(readiness, { timeout: 40_000, interval: 250 }).toBe('ready');
  await expect
    .poll(() => owner.add_task({ title: 'After', idempotency_key: 'after' }))
    .toHaveProperty('task');
  const titles = (await owner.list_tasks({ limit: 200 })).items.map(({ title }) => title);
  expect(titles).toEqual(expect.arrayContaining(['Before', 'After']));
  expect(await doctor()).toEqual({});
}

test.concurrent('a frozen Postgres is named by calls, /readyz and doctor, and all goes on when it thaws', async (context) => {
  const { expect } = context;
  const server = await start(context);
  const thaw = freeze(postmasterOf(server.home));
  context.onTestFinished(thaw);
  const cause = expect.stringContaining('The database is out of reach: it does not answer.');
  // More calls than connections, so that some wait for one.
  const calls = () => times(30, () => server.owner.refused.add_task({ title: 'During' }));
  const [refusals, readiness, doctor] = await Promise.all([
    withinTenSeconds(context, calls),
    withinTenSeconds(context, server.readiness),
    server.doctor(),
  ]);
  expect(refusals).toEqual(Array(30).fill({ code: 'unavailable', message: cause }));
  expect([readiness, doctor]).toEqual([cause, { server: cause, database: cause }]);
  thaw();
  await expectRecovery(context, server);
});

test.concurrent('SIGTERM ends the process while Postgres is frozen', async (context) => {
  const { run, home, owner } = await start(context);
  const thaw = freeze(postmasterOf(home));
  context.onTestFinished(thaw);
  const call = owner.send('add_task', { title: 'During' }).catch(() => {});
  run.child.kill('SIGTERM');
  context.expect(await run.exited).toBe(0);
  await call;
  thaw();
  await context.expect.poll(() => lockedCluster(home)).toBeUndefined();
});

test.concurrent('connections that go silent are replaced, and their locks are freed', async (context) => {
  const { expect } = context;
  const databaseUrl = await newDatabase(inject('postgres'));
  const proxy = await startPostgresProxy(databaseUrl);
  context.onTestFinished(proxy.stop);
  const receiver = await startReceiver(context);
  const server = await start(context, { DATABASE_URL: proxy.url, ...ALLOW_LOOPBACK });
  const { owner } = server;
  await owner.create_webhook({ url: receiver.url });
  // The edit waits for its task's lock, and gets it when its connection is already silent.
  const sessions = (wait) => () =>
    query(
      databaseUrl,
      'select from pg_stat_activity where datname = current_database() and wait_event = $1',
      [wait],
    );
  const holding = query(databaseUrl, 'select from tasks for update; select pg_sleep(2)');
  await expect.poll(sessions('PgSleep')).toHaveLength(1);
  const edit = owner.refused.update_task({ task: 'T-1', title: 'Lost' });
  await expect.poll(sessions('transactionid')).toHaveLength(1);
  proxy.silence();
  await holding;
  expect(await withinTenSeconds(context, () => edit)).toEqual({
    code: 'unavailable',
    message: expect.stringContaining('it does not answer'),
  });
  await expectRecovery(context, server);
  await owner.complete_task({ task: 'T-1' });
  await expect
    .poll(() => receiver.requests.map(({ body }) => JSON.parse(body).type))
    .toContain('task.completed');
});

test.concurrent.skipIf(!canMountDisk)(
  'a full disk is named, and Postgres is started again however long it stays full',
  async (context) => {
    const { expect } = context;
    const disk = await mountDisk(128);
    context.onTestFinished(disk.stop);
    const server = await start(context, { NIGHTDESK_HOME: join(disk.path, 'home') });
    const cause = expect.stringContaining("The database's disk is full.");
    const write = () =>
      server.owner.send('add_task', { title: 'Large', description: randomBytes(30_000).toString('hex') });
    disk.fill();
    expect(await withinTenSeconds(context, write)).toEqual({
      error: { code: 'unavailable', message: cause },
    });
    expect([await server.readiness(), await server.doctor()]).toEqual([
      cause,
      { server: cause, database: cause },
    ]);

    // It dies, and what its end frees is taken too.
    const pid = postmasterOf(server.home);
    const filling = setInterval(disk.fill, 5);
    context.onTestFinished(() => clearInterval(filling));
    process.kill(pid, 'SIGKILL');
    await server.run.prints(/has not come back yet/);
    expect([await write(), await server.readiness()]).toEqual([
      { error: { code: 'unavailable', message: cause } },
      cause,
    ]);
    clearInterval(filling);
    disk.free();
    await expectRecovery(context, server);
  },
);

test.concurrent("the private Postgres's socket comes back after a cleaner has removed it", async (context) => {
  const server = await start(context);
  const folder = new URL(lockedCluster(server.home)).searchParams.get('host');
  rmSync(folder, { recursive: true });
  await context.expect.poll(() => existsSync(join(folder, '.s.PGSQL.5432'))).toBe(true);
  await expectRecovery(context, server);

  rmSync(folder, { recursive: true });
  const backup = server.command('admin', 'backup', server.scratch);
  context
    .expect([await backup.exited, backup.output])
    .toEqual([0, context.expect.stringContaining('Backed up 1')]);
  await expectRecovery(context, server);
});

test.concurrent.for([
  [
    'is gone',
    /Redis is out of reach: (nothing listens at its address|the connection failed)/,
    async (redis) => {
      await redis.stop();
      return redis.start;
    },
  ],
  ['is frozen', /Redis is out of reach: it does not answer/, (redis) => freeze(redis.pid())],
])(
  'while Redis %s, /readyz and doctor say so, and messages go out afterwards',
  async ([, pattern, fail], context) => {
    const { expect } = context;
    const redis = await startRedis();
    context.onTestFinished(redis.stop);
    const receiver = await startReceiver(context);
    const server = await start(context, { REDIS_URL: redis.url, ...ALLOW_LOOPBACK });
    await server.owner.create_webhook({ url: receiver.url, events: ['task.completed'] });
    const mend = await fail(redis);
    await server.owner.complete_task({ task: (await server.owner.add_task({ title: 'During' })).task.ref });
    const cause = expect.stringMatching(pattern);
    expect(await Promise.all([withinTenSeconds(context, server.readiness), server.doctor()])).toEqual([
      cause,
      { server: cause, redis: cause },
    ]);
    await mend();
    await expect.poll(() => receiver.requests).toHaveLength(1);
    await expectRecovery(context, server);

    await fail(redis);
    server.run.child.kill('SIGTERM');
    expect(await server.run.exited).toBe(0);
  },
);

test.concurrent('connections to Redis that go silent are replaced', async (context) => {
  const redis = await startRedis();
  context.onTestFinished(redis.stop);
  const proxy = await startProxy({ host: '127.0.0.1', port: new URL(redis.url).port });
  context.onTestFinished(proxy.stop);
  const receiver = await startReceiver(context);
  const server = await start(context, { REDIS_URL: `redis://127.0.0.1:${proxy.port}`, ...ALLOW_LOOPBACK });
  await server.owner.create_webhook({ url: receiver.url, events: ['task.completed'] });
  await context.expect.poll(server.readiness).toBe('ready');
  proxy.silence();
  await server.owner.complete_task({ task: 'T-1' });
  await context.expect.poll(() => receiver.requests).toHaveLength(1);
  await context.expect.poll(server.readiness).toBe('ready');
});

test.concurrent('a worker says that it is ready only once it has reached Redis', async (context) => {
  const redis = await startRedis();
  context.onTestFinished(redis.stop);
  await redis.stop();
  const env = {
    DATABASE_URL: await newDatabase(inject('postgres')),
    REDIS_URL: redis.url,
    NIGHTDESK_HOME: join(tmpdir(), randomUUID()),
  };
  const worker = launch(['worker'], env, { test: context });
  await worker.prints(/waiting. Redis is out of reach: nothing listens/);
  context.expect(worker.output).not.toContain('is ready');
  await redis.start();
  await worker.prints(/worker process is ready/);
});
