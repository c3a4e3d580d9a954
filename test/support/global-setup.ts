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
  await query(cluster.url, 'create database migrated');
  await migrate(urlOfDatabase(cluster.url, 'migrated'));
  project.provide('postgres', cluster.url);
  return async () => {
    await cluster.stop();
    rmSync(home, { recursive: true });
  };
}
