import { expect, test } from 'vitest';
import { ALLOW_LOOPBACK, listen, startReceiver, summaries } from '../../../support/receiver.ts';
import { useServer } from '../../../support/server.ts';
import { ask } from '../../../support/work.ts';

const server = useServer({ worker: true, env: ALLOW_LOOPBACK });

test('task.ready is sent each time a task becomes ready, whatever made it so, and only then', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const { heard } = await listen(server, ada, { events: ['task.ready'] });
  const ready = async () => summaries(await heard()).map((line) => line.split(' ')[1]);
  await ada.queue('First', { agent_ok: true });
  await ada.queue('Parent', { depends_on: ['T-1'] });
  await ada.queue('Child', { parent: 'T-2' });
  await ada.queue('Blocked', { blocked_reason: 'Later' });
  expect(await ready()).toEqual(['T-1']);

  await ada.update_task({ task: 'T-1', title: 'Still ready' });
  await ada.update_task({ task: 'T-4', clear_fields: ['blocked_reason'] });
  expect(await ready()).toEqual(['T-4']);

  await agent.complete_task({ task: 'T-1', summary: 'Done' });
  await ada.decide({ decision: await ask(agent, 'T-4'), choice: 'o1' });
  expect(await ready()).toEqual(['T-3', 'T-4']);

  await ada.update_task({ task: 'T-3', clear_fields: ['parent'] });
  expect(await ready()).toEqual(['T-2']);
});

test('a webhook hears only what its person may see, and goes when they do', async () => {
  const ada = await server.workspace();
  const [bob, agent] = [await ada.member('bob'), await ada.agent()];
  const { id, heard, log } = await listen(server, bob, { name: 'ci' });
  await ada.add_project({ title: 'Shop' });
  await ada.queue('SECRET');
  await ada.queue('Shared', { project: 'Shop' });
  await (await server.workspace()).queue('SECRET');
  await agent.start_run({ label: 'SECRET' });
  await ask(agent, 'T-1');
  await ask(agent, undefined);
  await agent.comment_on_task({ task: 'T-2', body: 'Seen' });
  await agent.end_run();
  const events = await heard();
  expect(summaries(events)).toEqual(['task.commented T-2', 'task.created T-2', 'task.ready T-2']);
  expect(JSON.stringify(events)).not.toMatch(/SECRET|R-1/);

  expect((await ada.list_webhooks()).items).toEqual([]);
  expect((await ada.refused.delete_webhook({ id })).code).toBe('not_found');
  expect((await ada.refused.list_webhook_deliveries({ webhook: 'ci' })).code).toBe('not_found');
  expect((await ada.refused.resend_webhook_delivery({ id: (await log())[0].id })).code).toBe('not_found');
  await ada.remove_person({ person: 'bob' });
  expect(await server.sql('select from webhooks where id = $1', [id])).toEqual([]);
});

test('a redirect is not followed, a message is given up after a day, and a resend gets through', async () => {
  const ada = await server.workspace();
  const [receiver, elsewhere] = [await startReceiver(), await startReceiver()];
  Object.assign(receiver, { status: 307, headers: { location: elsewhere.url } });
  const url = `${receiver.url.replace('//', '//me:SECRET@')}?token=SECRET`;
  const { id: webhook } = await ada.create_webhook({ url, events: ['task.created'] });
  const newest = async () => (await ada.list_webhook_deliveries({ webhook })).items[0];
  await ada.add_task({ title: 'Work' });
  await expect.poll(newest).toMatchObject({ status: 'pending', last_error: expect.stringContaining('307') });
  await server.sql('update webhook_deliveries set retry_until = now() where webhook_id = $1', [webhook]);
  await expect.poll(newest).toMatchObject({ status: 'failed' });
  expect(elsewhere.connections).toBe(0);
  expect(receiver.requests[0]).toMatchObject({
    path: '/hook?token=SECRET',
    headers: { authorization: `Basic ${btoa('me:SECRET')}` },
  });

  const failing = async (caller = ada) => (await caller.get_health()).failing_webhooks;
  expect(await failing()).toEqual([{ url: receiver.url, count: 1, last_error: (await newest()).last_error }]);
  expect(await failing(await ada.agent())).toMatchObject([{ url: new URL(receiver.url).origin }]);
  expect(JSON.stringify([await ada.list_webhooks(), await ada.get_activity()])).not.toMatch(/SECRET|whsec/);

  receiver.status = 200;
  await ada.resend_webhook_delivery({ id: (await newest()).id });
  await expect.poll(newest).toMatchObject({ status: 'delivered' });
  expect(await failing()).toBeUndefined();

  await server.sql(
    `update webhook_deliveries set retry_until = now() - interval '30 days' where webhook_id = $1`,
    [webhook],
  );
  await expect.poll(newest).toBeUndefined();
});

test('an https address is spoken to in TLS', async () => {
  const ada = await server.workspace();
  const receiver = await startReceiver();
  await ada.create_webhook({ url: receiver.url.replace('http', 'https') });
  await ada.add_task({ title: 'Work' });
  await expect.poll(async () => (await ada.list_webhooks()).items[0].last_error).toMatch(/SSL/);
  expect(receiver.requests).toEqual([]);
});

test('a bad address, event or name is refused, and so is a webhook too many', async () => {
  const ada = await server.workspace();
  const { url } = await startReceiver();
  const add = (fields) => ada.send('create_webhook', { url, events: ['run.ended'], ...fields });
  for (const fields of [{ url: 'file:///hook' }, { url: 'hook' }, { events: ['task.redy'] }])
    expect((await add(fields)).error.code).toBe('validation');
  await add({ name: 'CI' });
  expect((await add({ name: 'ci' })).error.code).toBe('conflict');
  const results = await Promise.all(Array.from({ length: 22 }, () => add()));
  expect(results.filter(({ error }) => error?.code === 'precondition_failed')).toHaveLength(3);
});

test('return_to hears the outcome of its own tasks, with the proof', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const { heard } = await listen(server, ada, { name: 'Sentry', events: ['task.outcome'] });
  const other = await listen(server, ada, { events: ['task.outcome'] });
  const propose = async (source) =>
    (
      await agent.add_task({
        title: 'Crash',
        assignee: 'agent',
        source,
        requested_by: 'Grace',
        return_to: 'sentry',
      })
    ).decision.ref;
  await ada.decide({ decision: await propose('sentry:1'), choice: 'accept' });
  await ada.decide({ decision: await propose('sentry:2'), choice: 'reject' });
  await ada.decide({ decision: await propose('sentry:3'), choice: 'merge', into: 'T-1' });
  await agent.withdraw_decision({ decision: await propose('sentry:4') });
  const { decision } = await agent.propose_completion({ task: 'T-1', summary: 'Fixed' });
  await ada.decide({ decision: decision.ref, choice: 'accept' });
  await ada.complete_task({ task: await ada.queue('Unrelated') });

  const outcomes = (await heard()).map(({ data: { outcome, task } }) => [
    task.source,
    outcome,
    task.requested_by,
    task.proof?.summary,
  ]);
  expect(outcomes.sort()).toEqual([
    ['sentry:1', 'done', 'Grace', 'Fixed'],
    ['sentry:2', 'rejected', 'Grace', undefined],
    ['sentry:3', 'merged', 'Grace', undefined],
    ['sentry:4', 'withdrawn', 'Grace', undefined],
  ]);
  expect(await other.heard()).toEqual([]);
  const bob = await ada.member('bob');
  expect((await bob.refused.add_task({ title: 'x', return_to: 'sentry' })).code).toBe('not_found');
});
