// One workspace takes all it can, and another's work goes on meanwhile. The benchmark's `neighbours` part has the times.
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { post } from '../support/client.ts';
import { holdLock, holdTasks, untilBlocked } from '../support/locks.ts';
import { EVERY_MINUTE, halfSend, openBody } from '../support/neighbours.ts';
import { ALLOW_LOOPBACK, listen, startReceiver } from '../support/receiver.ts';
import { useServer } from '../support/server.ts';
import { lapse, times } from '../support/work.ts';

const server = useServer({ worker: true, env: ALLOW_LOOPBACK });
const MB = 1024 * 1024;
const CHECKLIST = [{ path: 'tasks.md', text: '- [ ] One' }];

/** A new workspace gets a task to an agent, and hears of it by webhook. */
async function expectNeighbourToWork() {
  const bob = await server.workspace();
  const { heard } = await listen(server, bob, { events: ['task.completed'] });
  const task = await bob.queue('Work', { agent_ok: true });
  const agent = await bob.agent();
  expect((await agent.next_task()).task.ref).toBe(task);
  await agent.complete_task({ task, summary: 'Done' });
  expect(await heard()).toHaveLength(1);
  return bob;
}

test("calls that wait for one workspace's rows leave connections for others, and stop waiting when their callers go", async () => {
  const ada = await server.workspace();
  const task = await ada.queue('Locked');
  const release = await holdTasks(server, ada);
  const callers = new AbortController();
  const edit = (index) =>
    post(
      `${server.url}/api/v1/update_task`,
      ada.key,
      { task, title: `${index}` },
      { signal: callers.signal },
    );
  const calls = times(12, edit).catch(() => {});
  await untilBlocked(server, 7);
  await expect.poll(() => server.app.database.load.waiting).toBe(5);
  await expectNeighbourToWork();
  await untilBlocked(server, 7);
  callers.abort();
  await expect.poll(() => server.app.database.load.waiting).toBe(0);
  await Promise.all([release(), calls]);
});

test("twelve exports take one connection at a time, and leave one for another's import", async () => {
  const ada = await server.workspace();
  const bob = await server.workspace();
  const release = await holdLock(server, 'lock rituals');
  const exports = times(12, () => ada.export_workspace());
  await untilBlocked(server);
  await expectNeighbourToWork();
  expect((await bob.import_tasks({ files: CHECKLIST })).created).toBe(1);
  await untilBlocked(server);
  await release();
  expect(await exports).toHaveLength(12);
});

test("a sweep that waits for one workspace's lock does not hold up another's", async () => {
  const [ada, bob] = await times(2, () => server.workspace());
  const agent = await ada.agent();
  await agent.start_run();
  const release = await holdLock(server, 'select from runs where workspace_id = $1 for share', [
    ada.workspaceId,
  ]);
  await server.sql('update keys set expires_at = now() where id = $1', [agent.id]);
  await untilBlocked(server);
  const task = await bob.queue('Work');
  await (await bob.agent()).next_task();
  await lapse(server, bob, task);
  await expect
    .poll(() => server.sql('select from past_claims where workspace_id = $1', [bob.workspaceId]))
    .toHaveLength(1);
  await untilBlocked(server);
  await release();
});

test("webhooks and calendar feeds that hang do not hold up another workspace's", async () => {
  const ada = await server.workspace();
  const [hooks, feeds] = await times(2, () => startReceiver());
  hooks.status = feeds.status = 'never';
  for (let n = 0; n < 20; n++) {
    await ada.create_webhook({ url: `${hooks.url}/${n}`, events: ['task.ready'] });
    await ada.add_calendar({ name: `Feed ${n}`, url: `${feeds.url}/${n}` });
  }
  await times(10, () => ada.queue('Work'));
  await expect.poll(() => [hooks.requests.length, feeds.requests.length]).toEqual([32, 3]);
  await expectNeighbourToWork();
  // None of them has ended meanwhile, or another would have begun.
  expect([hooks.requests.length, feeds.requests.length]).toEqual([32, 3]);
  for (const { id } of (await ada.list_webhooks()).items) await ada.delete_webhook({ id });
});

test("one workspace's half-sent imports are read one at a time, and another's import is read meanwhile", async () => {
  const ada = await server.workspace();
  const body = openBody(30 * MB);
  const sendings = Array.from({ length: 12 }, () => halfSend(server.url, ada.key, 'import_tasks', body));
  onTestFinished(() => {
    for (const sending of sendings) sending.destroy();
  });
  await Promise.race(sendings.map((sending) => once(sending, 'drain')));
  const bob = await expectNeighbourToWork();
  const files = [{ path: 'tasks.md', text: `- [ ] One${`\n${' '.repeat(99)}`.repeat(20_000)}` }];
  expect((await bob.import_tasks({ files })).created).toBe(1);
  expect(sendings.filter((sending) => sending.writableLength === 0)).toHaveLength(1);
});

test('a body that is too long, or has too many values, is refused before its end', async () => {
  const ada = await server.workspace();
  const values = Buffer.from(`{"files":[${'{},'.repeat(5_000_000)}`);
  for (const [operation, body, cause] of [
    ['add_task', openBody(MB), 'larger than 1 MB'],
    ['add_task', values.subarray(0, MB / 2), 'more than 50000 values'],
    ['import_tasks', values, 'more than 800000 values'],
  ]) {
    const sending = halfSend(server.url, ada.key, operation, body);
    const [response] = await once(sending, 'response');
    expect((await response.toArray()).join('')).toContain(cause);
    sending.destroy();
  }
});

test('calls are answered while a calendar rule is being worked out', async () => {
  const ada = await server.workspace();
  const started = once(process, 'worker');
  const adding = ada.refused.add_calendar({ name: 'Always', ics: EVERY_MINUTE });
  await started;
  expect(await Promise.race([adding, ada.whoami()])).toMatchObject({ name: 'Ada' });
  expect((await adding).message).toContain('repeats too often');
});
