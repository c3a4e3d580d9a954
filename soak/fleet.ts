// What the night runs on: its own Postgres, Redis and Slack, and two of each process in the Procfile.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import { createLog } from '../src/platform/log.ts';
import { packageRoot } from '../src/platform/package.ts';
import { startCluster } from '../src/platform/postgres/cluster.ts';
import {
  canMountDisk,
  freeze,
  mountDisk,
  postmasterOf,
  startPostgresProxy,
  startProxy,
} from '../test/support/outages.ts';
import { freePort } from '../test/support/port.ts';
import { ALLOW_LOOPBACK } from '../test/support/receiver.ts';
import { startRedis } from '../test/support/redis.ts';
import { startSlack } from '../test/support/slack.ts';

const PROCFILE = readFileSync(join(packageRoot, 'Procfile'), 'utf8');
const lineOf = (role) => new RegExp(`^${role}: (.+)`, 'm').exec(PROCFILE)[1];

/** Starts it again whenever it ends, as a platform would. To log an error or to end by itself is a failure. */
function supervise(role, env, fail) {
  let child;
  let stopping = false;
  const kill = () => {
    child.struck = true;
    // The shell leads a group of its own, which holds nothing else.
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGKILL');
  };
  const own = {
    ready: false,
    url: `http://127.0.0.1:${env.PORT}`,
    kill,
    async stop() {
      stopping = true;
      process.off('exit', kill);
      kill();
      await child.closed;
    },
  };
  function start() {
    const stdio = ['ignore', 'ignore', 'pipe'];
    child = spawn('/bin/sh', ['-c', lineOf(role)], { cwd: packageRoot, env, stdio, detached: true });
    let last = '';
    createInterface(child.stderr).on('line', (line) => {
      last = line;
      own.ready ||= line.includes('process is ready');
      if (/"level":("error"|50)/.test(line)) fail(`A ${role} logged ${line.slice(0, 1500)}`);
    });
    child.closed = once(child, 'close').then(() => {
      if (own.ready && !child.struck) fail(`A ${role} ended by itself, after: ${last}`);
      own.ready = false;
      if (!stopping) start();
    });
  }
  process.once('exit', kill);
  start();
  return own;
}

/** Postgres gets a disk of `diskMegabytes` to itself, where the system allows that. */
export async function startFleet({ slackMode, diskMegabytes }, fail) {
  const disk = canMountDisk ? await mountDisk(diskMegabytes) : undefined;
  const home = mkdtempSync(join(disk?.path ?? tmpdir(), 'nightdesk-soak-'));
  const removeHome = () => rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  process.once('exit', removeHome);
  const cluster = await startCluster(home, createLog('silent'));
  const redis = await startRedis();
  const slack = await startSlack({ mode: slackMode });
  const proxies = [
    await startPostgresProxy(cluster.url),
    await startProxy({ host: '127.0.0.1', port: new URL(redis.url).port }),
  ];
  const env = {
    PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
    NIGHTDESK_HOME: home,
    DATABASE_URL: proxies[0].url,
    REDIS_URL: `redis://127.0.0.1:${proxies[1].port}`,
    ...ALLOW_LOOPBACK,
    ...slack.env,
  };
  const run = (line) => promisify(execFile)('/bin/sh', ['-c', line], { cwd: packageRoot, env });
  await run(lineOf('release'));
  const ports = await Promise.all([freePort(), freePort()]);
  const webs = ports.map((PORT) => supervise('web', { ...env, PORT }, fail));
  const workers = ports.map(() => supervise('worker', env, fail));
  return {
    databaseUrl: cluster.url,
    disk,
    proxies,
    redis,
    slack,
    webs,
    workers,
    /** An immediate shutdown writes nothing out, so the next start recovers from the log. */
    crashPostgres: () => process.kill(postmasterOf(home), 'SIGQUIT'),
    freezePostgres: () => freeze(postmasterOf(home)),
    async stop() {
      await Promise.all([...webs, ...workers].map((one) => one.stop()));
      for (const proxy of proxies) proxy.stop();
      await Promise.all([slack.stop(), redis.stop(), cluster.stop()]);
      removeHome();
      await disk?.stop();
    },
  };
}
