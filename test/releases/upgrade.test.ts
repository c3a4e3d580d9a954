// Each folder here holds what a released version stored. If this fails, mend the migration and not the folder.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { gunzipSync } from 'node:zlib';
import { describe, expect, inject, onTestFinished, test } from 'vitest';
import { migrate } from '../../src/platform/postgres/migrate.ts';
import { restore } from '../../src/platform/postgres/restore.ts';
import { browser, PASSWORD } from '../features/people/browser.ts';
import { restClient } from '../support/client.ts';
import { newDatabase, query } from '../support/postgres.ts';
import { startServer } from '../support/server.ts';
import { rowsOf } from './stored.ts';

const VERSIONS = readdirSync(import.meta.dirname).filter((name) => /^\d/.test(name));

async function serverOn(url) {
  const server = await startServer({ env: { DATABASE_URL: url } });
  onTestFinished(server.stop);
  return server;
}

/** 0.1.0 knew a criterion by its place, which became its number. */
function withNumbers(row) {
  const { criteria, before } = row;
  if (before?.criteria) return { ...row, before: withNumbers(before) };
  return criteria
    ? { ...row, criteria: criteria.map((criterion, index) => ({ n: index + 1, ...criterion })) }
    : row;
}

/** A row may gain columns. A migration that moves a value must teach this where it went. */
function expectAllOf(stored, now) {
  for (const [table, rows] of Object.entries(stored))
    expect(now[table], table).toEqual(
      expect.arrayContaining(rows.map((row) => expect.objectContaining(withNumbers(row)))),
    );
}

describe.each(VERSIONS)('what %s stored', (version) => {
  const text = (name) => gunzipSync(readFileSync(join(import.meta.dirname, version, name))).toString();

  async function storedDatabase() {
    const url = await newDatabase(inject('postgres'), 'template0');
    await query(url, text('database.sql.gz'));
    return url;
  }

  test('its database keeps every row, reads as it did, and the work goes on', async () => {
    const url = await storedDatabase();
    const stored = await rowsOf(url);
    expect(Object.keys(stored).filter((table) => stored[table].length === 0)).toEqual([]);
    await migrate(url);
    expectAllOf(stored, await rowsOf(url));

    const server = await serverOn(url);
    const { keys, reads } = JSON.parse(text('seen.json.gz'));
    const [ada, agent] = [keys.person, keys.agent].map((key) => restClient(server.url, key));
    for (const [name, input, result] of reads) expect(await ada[name](input), name).toMatchObject(result);

    const tab = browser(server.url);
    await tab.auth['sign-in']({ email: 'ada@example.com', password: PASSWORD });
    await tab.api.decide({ decision: 'D-3', choice: 'o1' });
    expect((await agent.next_task()).task).toMatchObject({
      ref: 'T-2',
      decisions: [{ answer: { label: 'Postgres' } }],
    });
    expect((await ada.add_task({ title: 'New' })).task.ref).toBe('T-10');
    expect((await ada.add_task({ title: 'Again', source: 'mail:1' })).existing).toBe(true);
    expect(await server.breaches()).toEqual([]);
  });

  test('its backup restores every row', async () => {
    const url = await newDatabase(inject('postgres'), 'template0');
    await restore(url, Readable.from([text('backup.gz')]));
    expectAllOf(await rowsOf(await storedDatabase()), await rowsOf(url));
  });

  test('its JSON export imports whole', async () => {
    const server = await serverOn(await newDatabase(inject('postgres')));
    const ada = await server.workspace({ timezone: 'Europe/Paris' });
    const files = [{ path: 'nightdesk.json', text: text('export.json.gz') }];
    expect(await ada.import_tasks({ files })).toMatchObject({ created: 7, decisions: 3, warnings: [] });
    const { tables } = await ada.export_workspace();
    expectAllOf(JSON.parse(files[0].text).tables, tables);
  });
});
