import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { ask, refs } from '../../support/work.ts';

const server = useServer();
let ada;

beforeAll(async () => {
  ada = await server.workspace();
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
  await fc.assert(fc.asyncProperty(titles, found), { numRuns: 60 });
});

test('the longest text there can be is indexed', async () => {
  const character = (index) => String.fromCodePoint(0x20000 + ((index * index + (index >> 7)) % 40_000));
  const description = Array.from({ length: 100_000 }, (_, index) => character(index)).join('');
  const { task } = await ada.add_task({ title: 'Huge', description });
  expect(refs(await ada.search({ query: [...description].slice(-3).join('') }))).toEqual([task.ref]);
});
