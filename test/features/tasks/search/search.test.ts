import * as fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { useServer } from '../../../support/server.ts';
import { ask, refs } from '../../../support/work.ts';

const server = useServer();
let ada;

beforeAll(async () => {
  ada = await server.workspace();
  // On a new server, whose index has no shelf yet.
  expect(await ada.search({ query: 'cafe' })).toEqual({ items: [], total: 0 });
  await ada.add_task({ title: 'Réparer le café', description: 'Die Straße ist naß' });
  await ada.add_task({ title: '修复登录页面的错误', description: 'データベースを移行する' });
  await ada.add_task({
    title: 'Ship it 🚀',
    description: 'See src/auth/login_form.tsx. The cafe is closed.',
  });
  await ada.add_task({
    title: 'Исправить ОШИБКУ',
    description: 'مَرْحَبًا بالعالم 데이터베이스를',
    labels: ['backend'],
  });
});

test.each([
  ['cafe', 'T-1,T-3'],
  ['CAFÉ repar', 'T-1'],
  ['strasse', 'T-1'],
  ['cafe cl', 'T-3'],
  ['cl cafe', ''],
  ['is cafe', 'T-3'],
  ['登录', 'T-2'],
  ['页', 'T-2'],
  ['误', 'T-2'],
  ['ベース', 'T-2'],
  ['登页', ''],
  ['🚀', 'T-3'],
  ['login_form', 'T-3'],
  ['ошибк', 'T-4'],
  ['مرحبا', 'T-4'],
  ['베이스', 'T-4'],
  ['backend', 'T-4'],
  ['t-3', 'T-3'],
  ["' & !x:* |", ''],
])('%s finds %s', async (query, found) => {
  expect(refs(await ada.search({ query })).join()).toBe(found);
});

test('it follows edits, and finds comments and answers', async () => {
  const ada = await server.workspace();
  const task = await ada.queue('Walrus');
  await ada.update_task({ task, title: 'Otter' });
  await ada.comment_on_task({ task, body: 'An otter and a badger' });
  await ada.decide({ decision: await ask(await ada.agent(), task), note: 'Ask the badger' });
  expect((await ada.search({ query: 'walrus' })).total).toBe(0);
  expect((await ada.search({ query: 'badger' })).items).toMatchObject([
    { kind: 'decision', ref: 'D-1', task },
    { kind: 'comment', ref: task },
  ]);
  expect((await ada.search({ query: 'otter', kind: 'comment' })).total).toBe(1);
  const first = await ada.search({ query: 'otter', limit: 1 });
  expect(first).toMatchObject({ total: 2, items: [{ kind: 'task' }] });
  expect(await ada.search({ query: 'otter', cursor: first.next_cursor })).toMatchObject({
    total: 2,
    items: [{ kind: 'comment' }],
  });
});

test('any title finds its own task', async () => {
  const ada = await server.workspace();
  const titles = fc
    .string({ unit: 'grapheme', minLength: 1, maxLength: 12 })
    .filter((title) => !title.includes('\0'));
  const found = async (text) => {
    const { task } = await ada.add_task({ title: `w ${text}` });
    expect(refs(await ada.search({ query: `w ${text}`, limit: 200 }))).toContain(task.ref);
  };
  await fc.assert(fc.property(titles, found), { numRuns: 60 });
});

test('the longest text there can be is indexed', async () => {
  const character = (index) => String.fromCodePoint(0x20000 + ((index * index + (index >> 7)) % 40_000));
  const description = Array.from({ length: 100_000 }, (_, index) => character(index)).join('');
  const { task } = await ada.add_task({ title: 'Huge', description });
  expect(refs(await ada.search({ query: [...description].slice(-3).join('') }))).toEqual([task.ref]);
});

test('it pages in order across the shelves of the index, and keeps to the workspace', async () => {
  const [ada, bob] = [await server.workspace(), await server.workspace()];
  // Among them are a shelf with the mark of an earlier one, and one with the mark of the other workspace.
  for (const shelves of [0, 0, 1, 100, 0, 1691, 3]) {
    await server.sql(
      `select setval('search_entries_id_seq', nextval('search_entries_id_seq') + ${shelves} * 32768)`,
    );
    await ada.add_task({ title: 'Count the herons' });
    await ada.add_task({ title: 'Look', description: 'A heron' });
    await bob.add_task({ title: 'Heron' });
  }
  const found = [];
  let cursor;
  do {
    const page = await ada.search({ query: 'heron', limit: 3, cursor });
    expect(page.total).toBe(14);
    found.push(...refs(page));
    cursor = page.next_cursor;
  } while (cursor);
  expect(found).toEqual([13, 11, 9, 7, 5, 3, 1, 14, 12, 10, 8, 6, 4, 2].map((number) => `T-${number}`));
  expect((await ada.list_tasks({ query: 'herons' })).total).toBe(7);
});
