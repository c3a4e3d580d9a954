// Writes the files that follow from the migrations and the operations. The tests fail while one is stale.
import { mkdtempDisposableSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { install, root } from './ready.ts';
import { referencePage } from './reference.ts';

install();
const { dumpSchema, kyselyTypes } = await import('./database-files.ts');
const { createLog } = await import('../src/platform/log.ts');
const { startCluster } = await import('../src/platform/postgres/cluster.ts');
const { postgresBinaries } = await import('../src/platform/postgres/binaries.ts');
const { migrate } = await import('../src/platform/postgres/migrate.ts');

using home = mkdtempDisposableSync(join(tmpdir(), 'nightdesk-generate-'));
const cluster = await startCluster(home.path, createLog('warn'));
try {
  await migrate(cluster.url);
  writeFileSync(join(root, 'db/schema.sql'), dumpSchema(postgresBinaries(), cluster.url));
  writeFileSync(join(root, 'db/types.ts'), await kyselyTypes(cluster.url));
} finally {
  await cluster.stop();
}

const { OPERATIONS } = await import('../src/app.ts');
const { PROMPTS, RESOURCES } = await import('../src/features/guidance/index.ts');
writeFileSync(
  join(root, 'docs/reference.md'),
  referencePage({ operations: OPERATIONS, prompts: PROMPTS, resources: RESOURCES }),
);
