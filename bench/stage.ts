// A private Postgres in a scratch folder, and all that one part of the benchmark runs on it.

import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ready } from '../scripts/ready.ts';
import { createLog } from '../src/platform/log.ts';
import { startCluster } from '../src/platform/postgres/cluster.ts';
import type { Env, Seeded } from './server.ts';
import { execute, newDatabase, seededDatabase, startServer } from './server.ts';

export interface Stoppable {
  stop(): unknown;
}

export async function openStage() {
  const scratch = mkdtempDisposableSync(join(tmpdir(), 'nightdesk-bench-'));
  const home = scratch.path;
  const first = await startCluster(home, createLog('warn'));
  // All the contenders' pools are open at once.
  await execute(first.url, 'alter system set max_connections = 200');
  await first.stop();
  const cluster = await startCluster(home, createLog('warn'));
  const seeds = new Map<number, Seeded>();
  const running: Stoppable[] = [];
  let copies = 0;

  /** Each size is seeded once and then copied, so that no part sees what another left. */
  async function copy(size: number) {
    const seeded = seeds.get(size) ?? (await seededDatabase(cluster, `seed_${size}`, size));
    seeds.set(size, seeded);
    const name = `copy_${++copies}`;
    return { ...seeded, name, databaseUrl: await newDatabase(cluster, name, `seed_${size}`) };
  }

  function keep<Program extends Stoppable>(program: Program) {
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
    /** Runs the source as it is. */
    server: async (size: number, env?: Env) =>
      keep(await startServer('src/main.ts', await copy(size), home, env)),
    /** For figures of memory, start-up and pages, which are those of the installed package only after a build. */
    async builtServer(size: number, env?: Env) {
      ready();
      return keep(await startServer('bin/nightdesk.js', await copy(size), home, env));
    },
    async [Symbol.asyncDispose]() {
      await clear();
      await cluster.stop();
      scratch.remove();
    },
  };
}
