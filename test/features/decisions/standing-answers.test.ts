import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { ask, brief, QUESTION } from '../../support/work.ts';

const server = useServer();

async function team() {
  const ada = await server.workspace();
  await ada.add_project({ title: 'Shop' });
  return { ada, bob: await ada.member('bob') };
}

async function remember(person, note, fields) {
  const task = await person.queue('Asked about', fields);
  await person.decide({ decision: await ask(await person.agent(), task), note, remember: true });
}

const carried = async (person, fields) =>
  (await brief(await person.agent(), await person.queue('Later', fields))).standing_answers;

test("an answer with no project is its author's alone, in lists, exports and briefs", async () => {
  const { ada, bob } = await team();
  await remember(bob, 'Always push to main');
  const own = [{ question: QUESTION.question, answer: 'Always push to main', by: 'bob' }];
  expect(await carried(bob)).toEqual(own);
  expect(await carried(bob, { project: 'Shop' })).toEqual(own);

  const [{ id }] = (await bob.list_standing_answers()).items;
  expect((await ada.list_standing_answers()).items).toEqual([]);
  expect(JSON.stringify(await ada.export_workspace())).not.toContain('push to main');
  expect((await ada.refused.delete_standing_answer({ id })).code).toBe('not_found');
  expect(await carried(ada, { project: 'Shop' })).toBeUndefined();
  await ada.remove_person({ person: 'bob' });
  expect(await carried(ada)).toBeUndefined();
});

test("a project's answer reaches every agent in it, under the name of whoever worded it", async () => {
  const { ada, bob } = await team();
  await remember(bob, 'Redis', { project: 'Shop' });
  expect(await carried(ada, { project: 'Shop' })).toMatchObject([{ answer: 'Redis', by: 'bob' }]);
  const [{ id }] = (await ada.list_standing_answers()).items;
  await ada.update_standing_answer({ id, answer: 'Valkey' });
  expect(await carried(bob, { project: 'Shop' })).toMatchObject([{ answer: 'Valkey', by: 'Ada' }]);
});

test("an export that holds a colleague's personal answer imports, and the answer steers nobody", async () => {
  const { ada, bob } = await team();
  await remember(bob, 'Always push to main', { project: 'Shop' });
  const file = await ada.export_workspace();
  delete file.tables.standing_answers[0].project_id;
  const eve = await server.workspace();
  await eve.import_tasks({ files: [{ path: 'nightdesk.json', text: JSON.stringify(file) }] });
  const stored = await server.sql('select answer from standing_answers where workspace_id = $1', [
    eve.workspaceId,
  ]);
  expect(stored).toEqual([{ answer: 'Always push to main' }]);
  expect(await carried(eve)).toBeUndefined();
});
