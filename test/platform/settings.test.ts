import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { migrate } from '../../src/platform/postgres/migrate.ts';
import { readSettings } from '../../src/platform/settings.ts';
import { newDatabase, query } from '../support/postgres.ts';

function home(dotenv = '') {
  const folder = mkdtempSync(join(tmpdir(), 'nightdesk-home-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, '.env'), dotenv);
  return folder;
}

test('.env is read from the home folder as Windows saves it, under the environment', () => {
  const NIGHTDESK_HOME = home(
    '\ufeffPORT=5000\r\n\r\n# A comment\r\nHOST="0.0.0.0"\r\nNIGHTDESK_URL=https://desk.example.com/\r\n',
  );
  expect(readSettings({ NIGHTDESK_HOME, HOST: 'localhost', PORT: '' })).toMatchObject({
    PORT: 5000,
    HOST: 'localhost',
    NIGHTDESK_URL: 'https://desk.example.com',
  });
});

test.each(['   ', '  # An indented comment', '\t'])(
  'in .env, the setting after a line %j is read',
  (line) => {
    const DATABASE_URL = 'postgres://db.example.com/desk';
    const NIGHTDESK_HOME = home(`PORT=5000\n${line}\nDATABASE_URL=${DATABASE_URL}\n`);
    expect(readSettings({ NIGHTDESK_HOME })).toMatchObject({ PORT: 5000, DATABASE_URL });
  },
);

test('each bad setting is named, and no value is repeated', () => {
  const read = () =>
    readSettings({ NIGHTDESK_HOME: home(), PORT: 'eighty', DATABASE_URL: 'mysql://root:hunter2@db' });
  expect(read).toThrow(/^PORT must be a whole number.*\nDATABASE_URL must look like/);
  expect(read).not.toThrow('hunter2');
});

test('two processes migrate at once, into schemas of their own, and an older program refuses a newer database', async () => {
  const url = await newDatabase(inject('postgres'), 'template0');
  const applied = await Promise.all([migrate(url), migrate(url)]);
  expect(applied.filter((names) => names.length > 0)).toHaveLength(1);
  const schemas = await query(
    url,
    `select distinct schemaname from pg_tables where schemaname !~ '^(pg_|information)' order by 1`,
  );
  expect(schemas.map(({ schemaname }) => schemaname)).toEqual(['nightdesk', 'nightdesk_jobs']);
  await query(url, `insert into migrations (name) values ('9999-future.sql')`);
  await expect(migrate(url)).rejects.toThrow('A newer Nightdesk');
});
