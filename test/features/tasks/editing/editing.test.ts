import { expect, test } from 'vitest';
import { useServer } from '../../../support/server.ts';
import { ask, brief, refs } from '../../../support/work.ts';

const server = useServer();

test('an update changes what it names, clears what clear_fields names, and keeps ticks', async () => {
  const ada = await server.workspace();
  const task = await ada.queue('Old', {
    description: 'Words',
    due: '2040-01-01',
    labels: ['a'],
    acceptance_criteria: ['x', 'y'],
  });
  await ada.check_criterion({ task, criterion: 2, evidence: 'Seen' });
  const { changed } = await ada.update_task({
    task,
    title: 'New',
    add_labels: ['b', 'A'],
    acceptance_criteria: ['y', 'z'],
    clear_fields: ['due'],
  });
  expect(changed.toSorted()).toEqual(['acceptance_criteria', 'due', 'labels', 'title']);
  const after = await brief(ada, task);
  expect(after).toMatchObject({ title: 'New', description: 'Words', labels: ['a', 'b'], version: 2 });
  expect(after).not.toHaveProperty('due');
  expect(after.acceptance_criteria).toEqual([
    { n: 2, text: 'y', met: true, evidence: 'Seen' },
    { n: 3, text: 'z', met: false },
  ]);
  expect((await ada.refused.update_task({ task, description: 'x', clear_fields: 'description' })).code).toBe(
    'validation',
  );
  expect(await ada.refused.update_task({ task, title: 'Stale', if_version: 1 })).toMatchObject({
    code: 'conflict',
    details: { version: 2 },
  });
});

test('taking a task over ends its claim and its decisions', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const [held, parked] = [await ada.queue('Held'), await ada.queue('Parked')];
  await agent.claim_task({ task: held });
  const decision = await ask(agent, parked);
  for (const task of [held, parked]) {
    expect((await ada.update_task({ task, assignee: 'me' })).task).toMatchObject({
      status: 'not_started',
      assignee: 'Ada',
    });
    expect((await agent.refused.propose_completion({ task, summary: 'Late' })).code).toBe('forbidden');
  }
  expect((await agent.get_decision({ decision })).decision).toMatchObject({
    status: 'withdrawn',
    closed: { by: 'Ada' },
  });
});

test('giving a held task to another agent, or archiving it, ends the claim', async () => {
  const ada = await server.workspace();
  const [first, second] = [await ada.agent('first'), await ada.agent('second')];
  const task = await ada.queue('Work');
  await first.next_task();
  await ada.update_task({ task, assignee: 'second' });
  expect((await second.next_task()).task.ref).toBe(task);
  await ada.update_task({ task, archived: true });
  expect((await second.next_task()).task).toBeNull();
  expect([refs(await ada.list_tasks()), refs(await ada.list_tasks({ archived: true }))]).toEqual([
    [],
    [task],
  ]);
});

test('a new owner gets the open decisions', async () => {
  const ada = await server.workspace();
  const bob = await ada.member('bob');
  const task = await ada.queue('Work');
  const decision = await ask(await ada.agent(), task);
  await ada.update_task({ task, owner: 'bob' });
  expect([refs(await ada.list_decisions()), refs(await bob.list_decisions())]).toEqual([[], [decision]]);
});

test('subtasks move between projects with their parent, and not without it', async () => {
  const ada = await server.workspace();
  await ada.add_project({ title: 'Shop' });
  await ada.add_task({ title: 'Parent' });
  await ada.add_task({ title: 'Child', parent: 1 });
  expect((await ada.refused.update_task({ task: 2, project: 'Shop' })).message).toContain("parent's project");
  await ada.update_task({ task: 1, project: 'Shop' });
  expect((await brief(ada, 2)).project).toBe('Shop');
  expect((await ada.refused.add_project({ title: ' SHOP ' })).code).toBe('conflict');
});

test('the trash takes subtasks along, gives them back, and is emptied after 30 days', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const parent = await ada.queue('Parent');
  const child = await ada.queue('Child', { parent });
  const after = await ada.queue('After', { depends_on: [child] });
  await ask(agent, child);
  await ada.delete_task({ task: parent });
  expect(refs(await ada.list_tasks({ trash: true }))).toEqual([child, parent]);
  expect(refs(await ada.list_tasks({ ready: true }))).toEqual([after]);
  expect((await agent.refused.get_task({ task: child })).code).toBe('not_found');
  expect((await ada.refused.restore_task({ task: child })).message).toContain('Restore that first');

  await ada.restore_task({ task: parent });
  expect(refs(await ada.list_tasks({ status: 'needs_input' }))).toEqual([child]);
  expect(refs(await ada.list_tasks({ ready: true }))).toEqual([]);

  await ada.delete_task({ task: after });
  await ada.delete_task({ task: parent });
  await server.sql(
    `update tasks set deleted_at = now() - interval '31 days' where workspace_id = $1 and number < 3`,
    [ada.workspaceId],
  );
  await server.sweep();
  expect(refs(await ada.list_tasks({ trash: true }))).toEqual([after]);
  expect(await ada.queue('A ref is never issued twice')).toBe('T-4');
});

test('one source makes one task', async () => {
  const ada = await server.workspace();
  const results = await Promise.all(
    [1, 2, 3].map(() => ada.add_task({ title: 'Crash', source: 'sentry:SHOP-42' })),
  );
  expect(results.map(({ task }) => task.ref)).toEqual(['T-1', 'T-1', 'T-1']);
  expect(results.filter(({ existing }) => existing)).toHaveLength(2);
});
