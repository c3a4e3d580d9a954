import { expect, test } from 'vitest';
import { useServer } from '../../../support/server.ts';
import { ask, refs } from '../../../support/work.ts';

const server = useServer();

test('a task with no project is seen by its assignee and their agents, steps included', async () => {
  const ada = await server.workspace();
  const [bob, cy] = [await ada.member('bob'), await ada.member('cy')];
  await ada.add_task({ title: 'For Bob', assignee: 'BOB@example.com' });
  await ada.add_task({ title: 'A step', parent: 'T-1' });
  await ada.add_task({ title: 'A step of the step', parent: 'T-2' });
  await bob.add_task({ title: "Bob's own step", parent: 'T-3' });
  await ada.add_task({ title: "Ada's part", parent: 'T-2', assignee: 'me' });
  await ada.add_task({ title: 'A step of her part', parent: 'T-5' });
  expect(refs(await (await bob.agent()).list_tasks())).toEqual(['T-4', 'T-3', 'T-2', 'T-1']);
  expect((await bob.complete_task({ task: 'T-4' })).task.status).toBe('done');
  expect(await cy.list_tasks()).toEqual({ items: [], total: 0 });
});

test("a shared agent takes anyone's project tasks, and another agent only its person's", async () => {
  const ada = await server.workspace();
  const bob = await ada.member('bob');
  await bob.add_project({ title: 'Shop' });
  await bob.queue('Private');
  await bob.queue('Shared', { project: 'shop' });
  const own = await ada.agent('own');
  expect((await own.next_task()).task).toBeNull();
  expect((await own.refused.claim_task({ task: 'T-2' })).code).toBe('forbidden');
  const shared = await ada.agent('pool', { shared: true });
  expect((await shared.next_task()).task.title).toBe('Shared');
  expect((await shared.next_task()).task).toBeNull();

  const decision = await ask(shared, 'T-2');
  expect(refs(await bob.list_decisions())).toEqual([decision]);
  expect((await (await ada.member('cy')).refused.decide({ decision, choice: 'o1' })).code).toBe('forbidden');
  expect((await ada.decide({ decision, choice: 'o1' })).decision.answer.by).toBe('Ada');
});

test('a project key adds to its project, and cannot name another or leave its own', async () => {
  const ada = await server.workspace();
  await ada.add_project({ title: 'Shop' });
  const key = await ada.agent('claude', { project: 'Shop' });
  await ada.add_project({ title: 'SECRET project' });
  const { task } = await key.add_task({ title: 'Mine' });
  expect(task.project).toBe('Shop');
  expect(await key.refused.add_task({ title: 'x', project: 'secret project' })).toMatchObject({
    code: 'not_found',
    details: { nearest: ['Shop'] },
  });
  expect((await key.refused.update_task({ task: task.ref, clear_fields: ['project'] })).code).toBe(
    'forbidden',
  );
});
