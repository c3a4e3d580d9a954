// A real Redis on a free loopback port, which keeps nothing on disk.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { findOrInstall } from '../../src/platform/programs.ts';
import { freePort } from './port.ts';

const redisServer = () =>
  join(
    findOrInstall({
      name: 'redis-server',
      folders: () => [],
      suits: () => true,
      packages: { conda: 'redis-server', apt: 'redis-server', dnf: 'redis', brew: 'redis' },
    }),
    'redis-server',
  );

/** After `stop`, `start` brings it back empty at the same address. */
export async function startRedis() {
  const program = redisServer();
  const port = await freePort();
  const url = `redis://127.0.0.1:${port}`;
  let child;
  const kill = () => child.kill('SIGKILL');
  const redis = {
    url,
    pid: () => child.pid,
    async start() {
      const args = ['--bind', '127.0.0.1', '--port', String(port), '--save', ''];
      child = spawn(program, args, { cwd: tmpdir(), stdio: ['ignore', 'pipe', 'inherit'] });
      process.once('exit', kill);
      let output = '';
      await new Promise((resolve, reject) => {
        child.stdout.on('data', (data) => {
          output += data;
          if (/ready to accept connections/i.test(output)) resolve();
        });
        child.once('exit', () => reject(new Error(`Redis did not start:\n${output}`)));
      });
    },
    async stop() {
      process.off('exit', kill);
      if (kill()) await once(child, 'exit');
    },
    async empty() {
      const client = new Redis(url);
      await client.flushall();
      client.disconnect();
    },
  };
  await redis.start();
  return redis;
}
