// One real Postgres for the whole run, with a migrated template that each test file copies.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createLog } from '../../src/platform/log.ts';
import { startCluster } from '../../src/platform/postgres/cluster.ts';
import { migrate } from '../../src/platform/postgres/migrate.ts';
import { installBrowser } from './browser.ts';
import { query, urlOfDatabase } from './postgres.ts';

export default async function setup(project) {
  installBrowser();
  const home = mkdtempSync(join(tmpdir(), 'nightdesk-test-'));
  const cluster = await startCluster(home, createLog('warn'));
  // Its data is thrown away. Tests that crash Postgres have one of their own.
  await query(cluster.url, 'alter system set fsync = off');
  await query(cluster.url, 'select pg_reload_conf()');
  await query(cluster.url, 'create database migrated');
  await migrate(urlOfDatabase(cluster.url, 'migrated'));
  project.provide('postgres', cluster.url);
  return async () => {
    await cluster.stop();
    rmSync(home, { recursive: true });
  };
}
