import { expect, test } from 'vitest';
import { post } from '../../support/client.ts';
import { useServer } from '../../support/server.ts';
import { ask, brief, lapse, QUESTION, times, untilWaiting } from '../../support/work.ts';

const server = useServer();
const minutesLeft = ({ lease_expires_at }) => Math.round((new Date(lease_expires_at) - Date.now()) / 60_000);

test('a claim whose reply was lost is returned by the retry, which takes no other', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  await times(2, () => ada.queue('Work'));
  const first = await agent.next_task({ idempotency_key: 'k' });
  expect(await agent.next_task({ idempotency_key: 'k' })).toEqual({ ...first, replayed: true });
  expect((await agent.get_digest()).counts).toMatchObject({ claimed: 1, ready: 1 });
});

test("each of the holder's writes renews the lease for its own length", async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const task = await ada.queue('Work', { acceptance_criteria: ['a'] });
  const step = (await ada.add_task({ title: 'Step', parent: task })).task.ref;
  expect(minutesLeft((await agent.next_task()).task)).toBe(120);
  expect(minutesLeft((await agent.claim_task({ task, lease_minutes: 30 })).task)).toBe(30);
  const writes = [
    () => agent.comment_on_task({ task, body: 'Going' }),
    () => agent.check_criterion({ task, criterion: 1 }),
    () => agent.update_task({ task, add_labels: ['x'] }),
    () => agent.complete_task({ task: step }),
    () => agent.add_task({ title: 'Another step', parent: task }),
    () => ask(agent, task, { blocking: false }),
    () => agent.claim_task({ task }),
  ];
  for (const write of writes) {
    await server.sql(
      `update tasks set lease_expires_at = now() + interval '1 minute' where holder_id is not null and workspace_id = $1`,
      [ada.workspaceId],
    );
    await write();
    expect(minutesLeft(await brief(agent, task)), String(write)).toBe(30);
  }
});

test("another agent's write is a conflict, and a person's goes through", async () => {
  const ada = await server.workspace();
  const [holder, other] = [await ada.agent('holder'), await ada.agent('other')];
  const task = await ada.queue('Work', { agent_ok: true, acceptance_criteria: ['a'] });
  await holder.next_task();
  const calls = {
    claim_task: {},
    release_task: {},
    comment_on_task: { body: 'x' },
    update_task: { add_labels: ['x'] },
    check_criterion: { criterion: 1 },
    complete_task: { summary: 'x' },
    propose_completion: { summary: 'x' },
    propose_plan: { plan: 'x' },
    decline_task: { reason: 'x' },
    ask_decision: QUESTION,
  };
  for (const [name, input] of Object.entries(calls))
    expect((await other.refused[name]({ task, ...input })).code, name).toBe('conflict');
  expect((await ada.update_task({ task, title: 'Renamed' })).task.held_by).toBe('holder');
});

test('a lapsed task is ready at once, and a late write after a new claim is refused', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const task = await ada.queue('Work', { agent_ok: true });
  const stale = await agent.next_task();
  await lapse(server, ada, task);
  expect(await brief(ada, task)).toMatchObject({ status: 'in_progress', ready: true });
  const fresh = await agent.next_task();
  expect((await agent.refused.complete_task({ task, summary: 'Late', claim_id: stale.claim_id })).code).toBe(
    'conflict',
  );
  expect((await agent.complete_task({ task, summary: 'Done', claim_id: fresh.claim_id })).task.status).toBe(
    'done',
  );
  expect((await brief(ada, task)).thread).toContainEqual(
    expect.objectContaining({ type: 'task.lapsed', by: 'Nightdesk' }),
  );
});

test('work calls claim a ready task first; comments and edits never do', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const task = await ada.queue('Work', { acceptance_criteria: ['a'] });
  await agent.comment_on_task({ task, body: 'Looking' });
  await agent.update_task({ task, add_labels: ['x'] });
  expect(await brief(ada, task)).toMatchObject({ status: 'not_started', ready: true });
  await agent.check_criterion({ task, criterion: 1 });
  expect(await brief(ada, task)).toMatchObject({ status: 'in_progress', held_by: 'claude' });
  const unassigned = (await ada.add_task({ title: 'Mine', agent_ok: true })).task.ref;
  expect((await agent.refused.complete_task({ task: unassigned, summary: 'x' })).code).toBe('forbidden');
});

test('a second comment under one claim joins the first', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const task = await ada.queue('Work');
  await agent.next_task();
  for (const body of ['One', 'Two']) await agent.comment_on_task({ task, body });
  await agent.release_task({ task, note: 'Half done' });
  const { task: again } = await agent.next_task();
  expect(again.resume_note).toBe('Half done');
  expect(again.thread.filter(({ type }) => type === 'comment')).toMatchObject([
    { body: 'One\n\nTwo', by: 'claude', by_agent: true },
  ]);
  expect(await agent.comment_on_task({ task, body: 'Three' })).not.toHaveProperty('joined');
});

test('a task released in a run is not offered to that run again', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const task = await ada.queue('Work');
  await agent.start_run();
  await agent.next_task();
  await agent.release_task({ task });
  expect((await agent.next_task()).reason).toBe('empty');
  await agent.start_run();
  expect((await agent.next_task()).task.ref).toBe(task);
});

test('after three claims with no outcome the task is parked for its owner', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const task = await ada.queue('Cursed');
  await agent.next_task();
  await agent.release_task({ task, note: 'The tests hang' });
  await agent.start_run();
  await agent.next_task();
  await agent.end_run();
  await agent.next_task();
  await lapse(server, ada, task);
  expect((await agent.next_task()).task).toBeNull();

  const [decision] = (await ada.list_decisions()).items;
  expect(decision).toMatchObject({
    task,
    asked_by: 'Nightdesk',
    reasoning: expect.stringContaining('The tests hang'),
  });
  expect((await agent.refused.withdraw_decision({ decision: decision.ref })).code).toBe('forbidden');
  await ada.decide({ decision: decision.ref, choice: 'recommended' });
  await agent.next_task();
  expect((await agent.release_task({ task })).task.status).toBe('in_progress');
});

test('however a run ends, its tasks come back', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const task = await ada.queue('Work');
  await agent.start_run();
  await agent.next_task();
  expect((await agent.end_run()).report).toMatchObject({
    stopped: 'ended_by_agent',
    unfinished: [{ ref: task }],
  });
  expect((await brief(ada, task)).ready).toBe(true);

  await agent.start_run();
  await agent.next_task();
  const goQuiet = () =>
    server.sql(`update runs set last_seen_at = now() - interval '121 minutes' where workspace_id = $1`, [
      ada.workspaceId,
    ]);
  await goQuiet();
  await server.sweep();
  expect((await ada.list_runs()).items[0].status).toBe('open');
  await lapse(server, ada, task);
  await server.sweep();
  expect((await ada.list_runs()).items[0]).toMatchObject({
    status: 'abandoned',
    report: { stopped: 'abandoned', unfinished: [{ ref: task }] },
  });
  expect((await brief(ada, task)).ready).toBe(true);
  expect((await agent.refused.next_task({ run: 'R-2' })).code).toBe('conflict');
});

test('nothing but the end of its decision makes a parked task ready', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const before = await ada.queue('Before', { blocked_reason: 'Later' });
  const task = await ada.queue('Parked');
  await agent.start_run();
  const decision = await ask(agent, task);
  const events = [
    () => ada.update_task({ task, depends_on: [before], priority: 3, title: 'Edited' }),
    () => ada.complete_task({ task: before }),
    () => ada.update_task({ task, assignee: 'claude', blocked_reason: 'Wait' }),
    () => ada.update_task({ task, clear_fields: ['blocked_reason', 'depends_on'], archived: true }),
    () => ada.update_task({ task, archived: false }),
    () => agent.comment_on_task({ task, body: 'Still here' }),
    () => agent.refused.release_task({ task }),
    () => agent.refused.claim_task({ task }),
    () => agent.end_run(),
    () => server.sweep(),
  ];
  for (const event of events) {
    await event();
    expect((await agent.next_task()).task, String(event)).toBeNull();
  }
  await ada.decide({ decision, choice: 'o1' });
  expect((await agent.next_task()).task.ref).toBe(task);
});

test('one new task goes to one of many waiting agents, and more tasks to more', async () => {
  const ada = await server.workspace();
  const agents = await times(12, (index) => ada.agent(`agent ${index}`));
  const waits = agents.map((agent) => agent.next_task({ wait_seconds: 50 }));
  await untilWaiting(server, 12);
  await ada.queue('For one', { assignee: 'agent 7' });
  expect((await waits[7]).task.title).toBe('For one');
  const gate = (await ada.add_task({ title: 'Gate' })).task.ref;
  await times(11, () => ada.queue('Behind', { depends_on: [gate] }));
  await ada.complete_task({ task: gate });
  expect(new Set((await Promise.all(waits)).map(({ task }) => task.ref)).size).toBe(12);
});

test('a wait ends empty when its time is up, and claims nothing for a caller who has hung up', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  expect(await agent.next_task({ wait_seconds: 0.1 })).toMatchObject({ task: null, reason: 'empty' });
  const hangUp = new AbortController();
  const call = post(
    `${server.url}/api/v1/next_task`,
    agent.key,
    { wait_seconds: 50 },
    { signal: hangUp.signal },
  );
  await untilWaiting(server);
  hangUp.abort();
  await expect(call).rejects.toThrow();
  await untilWaiting(server, 0);
  expect((await brief(ada, await ada.queue('Work'))).ready).toBe(true);
});
