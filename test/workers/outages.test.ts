// Each test has its own servers, and they spend their time waiting for leases, so they run side by side.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { createLog } from '../../src/platform/log.ts';
import { packageRoot } from '../../src/platform/package.ts';
import { startCluster } from '../../src/platform/postgres/cluster.ts';
import { query } from '../support/postgres.ts';
import { startRedis } from '../support/redis.ts';
import { startSlack, startWithSlack } from '../support/slack.ts';

async function setUp({ onTestFinished }, backend) {
  const keep = (running) => {
    onTestFinished(() => running.stop());
    return running;
  };
  const slack = keep(await startSlack({ mode: 'http' }));
  const redis = backend === 'Redis' ? keep(await startRedis()) : undefined;
  const start = async (env, roles) =>
    keep(await startWithSlack(slack, { REDIS_URL: redis?.url, ...env }, roles));
  return { slack, redis, start, keep };
}

describe.concurrent.each(['Postgres', 'Redis'])('with the queue on %s', (backend) => {
  test('a worker that is killed as it posts leaves one message, which another finishes', async (context) => {
    const { slack, redis, start, keep } = await setUp(context, backend);
    const web = await start({}, { worker: false });
    const env = { DATABASE_URL: web.databaseUrl, REDIS_URL: redis?.url };
    const worker = spawn(process.execPath, [join(packageRoot, 'bin/nightdesk.js'), 'worker'], {
      env: { ...slack.env, ...env, NIGHTDESK_HOME: web.app.settings.NIGHTDESK_HOME, LOG_LEVEL: 'error' },
      stdio: 'inherit',
    });
    keep({ stop: () => void worker.kill('SIGKILL') });
    const { user, ask } = await web.desk();
    slack.fail('chat.postMessage', 'hang');
    await ask();
    const message = await user.message();
    worker.kill('SIGKILL');
    await once(worker, 'exit');

    const heir = await start(env);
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
    context.expect(user.messages.map(({ buttons }) => buttons.length)).toEqual([2, 0]);
  });
});

describe.concurrent('Redis', () => {
  test('down at start, it holds up only the messages', async (context) => {
    const { redis, start } = await setUp(context, 'Redis');
    await redis.stop();
    const { user, ask } = await (await start()).desk();
    await ask();
    await redis.start();
    context.expect((await user.message()).labels).toEqual(['Postgres', 'SQLite']);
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
    for (let count = 0; count < 12; count++) await ask();
    await context.expect.poll(() => server.sql('select from outbox where offer_at > now()')).toHaveLength(12);
    await redis.empty();
    await server.idle();
    context.expect(user.messages).toHaveLength(12);
  });
});
