// When one of these fails, run `npm run generate`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, inject, test } from 'vitest';
import { kyselyTypes } from '../../scripts/database-files.ts';
import { referencePage } from '../../scripts/reference.ts';
import { OPERATIONS } from '../../src/app.ts';
import { PROMPTS } from '../../src/features/guidance/prompts.ts';
import { RESOURCES } from '../../src/features/guidance/resources.ts';
import { packageRoot } from '../../src/platform/package.ts';
import { newDatabase, query } from '../support/postgres.ts';

const saved = (file) => readFileSync(join(packageRoot, file), 'utf8');

test('the reference is that of the operations', () => {
  expect(saved('docs/reference.md')).toBe(
    referencePage({ operations: OPERATIONS, prompts: PROMPTS, resources: RESOURCES }),
  );
});

test('the types and the dumped schema are those of the migrations', async () => {
  const migrated = await newDatabase(inject('postgres'));
  expect(saved('db/types.ts')).toBe(await kyselyTypes(migrated));

  const loaded = await newDatabase(inject('postgres'), 'template0');
  await query(loaded, saved('db/schema.sql'));
  expect(await kyselyTypes(loaded)).toBe(saved('db/types.ts'));
  const indexes = (url) =>
    query(url, `select indexdef from pg_indexes where schemaname = 'nightdesk' order by indexname`);
  expect(await indexes(loaded)).toEqual(await indexes(migrated));
});
