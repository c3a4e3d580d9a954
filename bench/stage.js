// A private Postgres in a scratch folder, and all that one part of the benchmark runs on it.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createLog } from '../dist/src/platform/log.js';
import { startCluster } from '../dist/src/platform/postgres/cluster.js';
import { execute, newDatabase, seededDatabase, startServer } from './server.js';

export async function openStage() {
  const home = mkdtempSync(join(tmpdir(), 'nightdesk-bench-'));
  const first = await startCluster(home, createLog('warn'));
  // All the contenders' pools are open at once.
  await execute(first.url, 'alter system set max_connections = 200');
  await first.stop();
  const cluster = await startCluster(home, createLog('warn'));
  const seeds = new Map();
  const running = [];
  let copies = 0;

  /** Each size is seeded once and then copied, so that no part sees what another left. */
  async function copy(size) {
    if (!seeds.has(size)) seeds.set(size, await seededDatabase(cluster, `seed_${size}`, size));
    const name = `copy_${++copies}`;
    return { ...seeds.get(size), name, databaseUrl: await newDatabase(cluster, name, `seed_${size}`) };
  }

  function keep(program) {
    running.push(program);
    return program;
  }

  async function clear() {
    await Promise.all(running.splice(0).map((program) => program.stop()));
    const used = `select datname from pg_database where datname !~ '^(seed_|template|postgres$)'`;
    for (const { datname } of (await execute(cluster.url, used)).rows)
      await execute(cluster.url, `drop database ${datname} with (force)`);
  }

  return {
    home,
    cluster,
    copy,
    keep,
    clear,
    server: async (size, env) => keep(await startServer(await copy(size), home, env)),
    async close() {
      await clear();
      await cluster.stop();
      rmSync(home, { recursive: true });
    },
  };
}
