import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { brief, refs } from '../../support/work.ts';

const server = useServer();
const ready = async (client) => refs(await client.list_tasks({ ready: true }));

test('a task is ready once its dependencies are done or cancelled, and waits again when one reopens', async () => {
  const ada = await server.workspace();
  const [a, b] = [await ada.queue('A', { agent_ok: true }), await ada.queue('B')];
  const c = await ada.queue('C', { depends_on: [a, b] });
  const agent = await ada.agent();
  expect((await agent.refused.claim_task({ task: c })).code).toBe('precondition_failed');
  await agent.complete_task({ task: a, summary: 'Made the table.', links: ['https://example.com/pr/1'] });
  expect((await brief(ada, c)).waiting_for).toMatchObject([{ ref: b }]);
  await ada.update_task({ task: b, status: 'cancelled' });
  expect(await ready(agent)).toEqual([c]);
  expect((await brief(agent, c)).waited_for[0]).toMatchObject({ ref: a, summary: 'Made the table.' });
  await ada.update_task({ task: a, status: 'not_started' });
  expect(await ready(agent)).toEqual([a]);
});

test("a parent waits for its queued subtasks, which wait for their ancestors' dependencies", async () => {
  const ada = await server.workspace();
  const first = await ada.queue('First');
  const parent = await ada.queue('Parent', { depends_on: [first] });
  const step = (await ada.add_task({ title: 'Step', parent })).task.ref;
  const child = await ada.queue('Child', { parent });
  const grandchild = await ada.queue('Grandchild', { parent: step });
  expect(await ready(ada)).toEqual([first]);
  await ada.complete_task({ task: first });
  expect(await ready(ada)).toEqual([child, grandchild]);
  await ada.complete_task({ task: child });
  expect(await ready(ada)).toEqual([parent, grandchild]);
});

test('with build_on_review a chain advances on work in review, and stops if it is sent back', async () => {
  const ada = await server.workspace();
  await ada.add_project({ title: 'Shop' });
  const a = await ada.queue('A', { project: 'Shop' });
  const b = await ada.queue('B', { project: 'Shop', depends_on: [a] });
  const { decision } = await (await ada.agent()).propose_completion({ task: a, summary: 'Done' });
  expect(await ready(ada)).toEqual([]);
  await ada.update_project({ project: 'Shop', build_on_review: true });
  expect(await ready(ada)).toEqual([b]);
  await ada.decide({ decision: decision.ref, choice: 'send_back', note: 'Not yet' });
  expect(await ready(ada)).toEqual([a]);
});

test('a cycle is refused and shown, parent links included', async () => {
  const ada = await server.workspace();
  await ada.add_task({ title: '1' });
  await ada.add_task({ title: '2', depends_on: [1] });
  await ada.add_task({ title: '3', depends_on: [2] });
  await ada.add_task({ title: '4', parent: 3 });
  const cycleOf = async (refusal) => (await refusal).details.cycle.join(' ');
  expect(await cycleOf(ada.refused.update_task({ task: 1, depends_on: [3] }))).toBe('T-1 T-3 T-2 T-1');
  expect(await cycleOf(ada.refused.update_task({ task: 1, depends_on: [4] }))).toBe('T-1 T-4 T-3 T-2 T-1');
  expect(await cycleOf(ada.refused.update_task({ task: 1, depends_on: [1] }))).toBe('T-1 T-1');
  expect(await cycleOf(ada.refused.update_task({ task: 3, parent: 4 }))).toBe('T-3 T-4 T-3');
  expect(await cycleOf(ada.refused.update_task({ task: 3, depends_on: [4] }))).toBe('T-3 T-4 T-3');
  expect(await cycleOf(ada.refused.update_task({ task: 2, parent: 3 }))).toContain('T-2 T-3');
  expect(await cycleOf(ada.refused.add_task({ title: '5', parent: 3, depends_on: [3] }))).toContain('T-3');
  expect(
    (await ada.add_task({ title: 'A sibling may follow another', parent: 3, depends_on: [4] })).task.ref,
  ).toBe('T-5');
});

test('subtasks go ten deep', async () => {
  const ada = await server.workspace();
  for (let depth = 0; depth <= 10; depth++)
    await ada.add_task({ title: 'Level', parent: depth || undefined });
  expect((await ada.refused.add_task({ title: 'Too deep', parent: 11 })).message).toContain('10 deep');
  const { task } = await ada.add_task({ title: 'New root' });
  expect((await ada.refused.update_task({ task: 1, parent: task.ref })).message).toContain('10 deep');
});

test('the queue is ordered by hand-back, priority, due date and age', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const old = await ada.queue('Old');
  const later = await ada.queue('Later', { due: '2040-01-02' });
  const sooner = await ada.queue('Sooner', { due: '2040-01-02 09:00', assignee: 'Claude' });
  const high = await ada.queue('High', { priority: 'high' });
  const young = await ada.queue('Young');
  const back = await ada.queue('Back');
  const blocked = await ada.queue('Blocked', { priority: 3, blocked_reason: 'No access' });
  await ada.agent('other');
  await ada.queue('Not mine', { assignee: 'other', priority: 3 });
  const { decision } = await agent.propose_plan({ task: back, plan: 'Plan' });
  await ada.decide({ decision: decision.ref, choice: 'approve' });

  const order = [back, high, sooner, later, old, young];
  expect(await ready(agent)).toEqual(order);
  const page = await agent.list_my_tasks({ limit: 3 });
  expect(page.items.map(({ ref, ready }) => [ref, ready])).toEqual([
    [back, true],
    [high, true],
    [blocked, false],
  ]);
  expect(refs(await agent.list_my_tasks({ cursor: page.next_cursor }))).toEqual(order.slice(2));
  for (const ref of order) expect((await agent.next_task()).task.ref).toBe(ref);
  expect(await agent.next_task()).toMatchObject({
    task: null,
    reason: 'empty',
    counts: { blocked: 1, claimed: 6 },
  });
});

test('list_tasks and next_task filter', async () => {
  const ada = await server.workspace();
  await ada.add_project({ title: 'Café' });
  await ada.queue('A', { labels: ['UI', 'bug', 'ui'], due: '2020-01-01' });
  await ada.queue('B', { project: 'CAFÉ', labels: ['bug'] });
  await ada.add_task({ title: 'C', assignee: 'me' });
  await ada.add_task({ title: 'D', parent: 'T-3' });
  await ada.add_task({ title: 'E', propose: true });
  const list = async (filter) => refs(await ada.list_tasks(filter)).join();
  expect(await list()).toBe('T-4,T-3,T-2,T-1');
  expect(await list({ label: ['ui', 'BUG'] })).toBe('T-1');
  expect(await list({ project: 'café' })).toBe('T-2');
  expect(await list({ assignee: 'agent' })).toBe('T-2,T-1');
  expect(await list({ assignee: 'ada' })).toBe('T-3');
  expect(await list({ assignee: 'nobody' })).toBe('T-4');
  expect(await list({ parent: 'T-3' })).toBe('T-4');
  expect(await list({ overdue: true })).toBe('T-1');
  expect(await list({ ready: false, overdue: false })).toBe('T-4,T-3');
  expect(await list({ idle_days: 1 })).toBe('');
  expect((await ada.refused.list_tasks({ project: 'Cafe' })).message).toContain('The nearest are "Café"');

  const agent = await ada.agent();
  expect((await agent.next_task({ project: 'Café' })).task.ref).toBe('T-2');
  expect((await agent.next_task({ labels: 'docs' })).task).toBeNull();
});

test.each([
  ['cancelled', { status: 'cancelled' }, { status: 'not_started' }],
  ['archived', { archived: true }, { archived: false }],
])('nothing below a task is worked on while it is %s', async (_, stop, resume) => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  await ada.add_task({ title: 'Epic' });
  await ada.add_task({ title: 'Part', parent: 'T-1' });
  await ada.queue('Held', { parent: 'T-2' });
  await agent.claim_task({ task: 'T-3' });
  await ada.update_task({ task: 'T-1', ...stop });
  await ada.queue('Added later', { parent: 'T-2' });

  expect((await agent.next_task()).task).toBeNull();
  expect((await agent.refused.claim_task({ task: 'T-3' })).code).toBe('precondition_failed');
  const { task } = await agent.get_task({ task: 'T-3' });
  expect(task).toMatchObject({ ready: false, waiting_for: [{ ref: 'T-1', ...stop }] });
  expect(task).not.toHaveProperty('held_by');

  await ada.update_task({ task: 'T-1', ...resume });
  expect((await agent.next_task()).task.ref).toBe('T-3');
});
