// Writes the files that follow from the migrations and the operations. The tests fail while one is stale.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { dumpSchema, kyselyTypes } from './database-files.js';
import { ready, root } from './ready.js';
import { referencePage } from './reference.js';

ready();
const { createLog } = await import('../dist/src/platform/log.js');
const { startCluster } = await import('../dist/src/platform/postgres/cluster.js');
const { postgresBinaries } = await import('../dist/src/platform/postgres/binaries.js');
const { migrate } = await import('../dist/src/platform/postgres/migrate.js');

const home = mkdtempSync(join(tmpdir(), 'nightdesk-generate-'));
const cluster = await startCluster(home, createLog('warn'));
try {
  await migrate(cluster.url);
  writeFileSync(join(root, 'db/schema.sql'), dumpSchema(postgresBinaries(), cluster.url));
  writeFileSync(join(root, 'db/types.ts'), await kyselyTypes(cluster.url));
} finally {
  await cluster.stop();
  rmSync(home, { recursive: true });
}

const { OPERATIONS } = await import('../dist/src/app.js');
const { PROMPTS, RESOURCES } = await import('../dist/src/features/guidance/index.js');
writeFileSync(
  join(root, 'docs/reference.md'),
  referencePage({ operations: OPERATIONS, prompts: PROMPTS, resources: RESOURCES }),
);
