import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { signedIn } from '../features/people/browser.ts';
import { post } from '../support/client.ts';
import { holdLock, holdTasks, untilBlocked } from '../support/locks.ts';
import { useServer } from '../support/server.ts';
import { brief, times, untilWaiting } from '../support/work.ts';

const server = useServer();

async function scene() {
  const ada = await server.workspace();
  const task = (await ada.add_task({ title: 'Old' })).task.ref;
  return { ada, agent: await ada.agent(), task };
}

const policy =
  (rule) =>
  (ada, { id }) =>
    ada.set_policy({ key: id, tool: '*', rule });
const CHANGES = [
  ['the pause', (ada) => ada.pause_agents(), 'agents_paused'],
  ['a revoked key', (ada, { id }) => ada.revoke_key({ id }), 'unauthenticated'],
  ['a regenerated key', (ada, { id }) => ada.regenerate_key({ id }), 'unauthenticated'],
  ['a policy of deny', policy('deny'), 'forbidden'],
];

test.each([...CHANGES, ['a policy of ask', policy('ask'), 'approval_required']])(
  '%s stops a write that is under way',
  async (_, change, code) => {
    const { ada, agent, task } = await scene();
    const release = await holdTasks(server, ada);
    const writing = agent.refused.update_task({ task, title: 'New' });
    await untilBlocked(server);
    await change(ada, agent);
    await release();
    expect((await writing).code).toBe(code);
    expect((await brief(ada, task)).title).toBe('Old');
  },
);

test('a key that expires during a write is refused', async () => {
  const { ada, agent, task } = await scene();
  const release = await holdTasks(server, ada);
  await server.sql(`update keys set expires_at = now() + interval '1.5 seconds' where id = $1`, [agent.id]);
  const writing = agent.refused.update_task({ task, title: 'New' });
  await expect.poll(async () => (await agent.send('whoami', {})).error?.code).toBe('unauthenticated');
  await release();
  expect((await writing).code).toBe('unauthenticated');
});

test("a sign-out stops the session's write that is under way", async () => {
  const { ada, task } = await scene();
  const tab = await signedIn(server, ada);
  const release = await holdTasks(server, ada);
  const writing = tab.api.update_task({ task, title: 'New' });
  await untilBlocked(server);
  await tab.auth['sign-out']();
  await release();
  expect((await writing).error.code).toBe('unauthenticated');
});

test('a write that the change still allows goes through, once', async () => {
  const { ada, agent, task } = await scene();
  const release = await holdTasks(server, ada);
  const writing = agent.comment_on_task({ task, body: 'Once' });
  await untilBlocked(server);
  await ada.set_policy({ key: agent.id, tool: 'add_task', rule: 'deny' });
  await release();
  await writing;
  expect((await brief(ada, task)).thread.filter(({ body }) => body).map(({ body }) => body)).toEqual([
    'Once',
  ]);
});

test('a pause does not return before a write that has confirmed its access has committed', async () => {
  const { ada } = await scene();
  const release = await holdLock(server, 'select confirm_access($1, 0, null)', [
    [`pause:${ada.workspaceId}`],
  ]);
  const pausing = ada.pause_agents();
  await untilBlocked(server);
  await release();
  expect((await pausing).pause.by).toBe('Ada');
});

test("a person's changes of their own access do not get in each other's way", async () => {
  const { ada } = await scene();
  const agents = await times(20, (n) => ada.agent(`agent ${n}`));
  await Promise.all(agents.map(({ id }) => ada.set_policy({ key: id, tool: '*', rule: 'ask' })));
  await Promise.all(agents.map(({ id }) => ada.revoke_key({ id })));
  expect((await ada.list_keys()).total).toBe(2);
});

const toolCall = (name, input, id) => ({
  jsonrpc: '2.0',
  id,
  method: 'tools/call',
  params: { name, arguments: input },
});

test.each(CHANGES)('%s during the wait of an MCP batch stops the rest of it', async (_, change, code) => {
  const { ada, agent, task } = await scene();
  const batch = [
    toolCall('next_task', { wait_seconds: 20 }, 1),
    toolCall('add_task', { title: 'Late' }, 2),
    toolCall('get_task', { task }, 3),
  ];
  const sending = post(`${server.url}/mcp`, agent.key, batch);
  await untilWaiting(server);
  await change(ada, agent);
  const codes = (await (await sending).json()).map(({ result }) => result.structuredContent.error?.code);
  expect(codes).toEqual([code, code, code === 'unauthenticated' ? code : undefined]);
  expect((await ada.list_tasks()).total).toBe(1);
});

test.each([
  ['/api/v1/get_task', { task: 'T-1' }],
  ['/api/v1/add_task', { title: 'Late' }],
  ['/mcp', toolCall('get_task', { task: 'T-1' }, 1)],
])('a key that is revoked while the body of %s comes in is refused', async (path, body) => {
  const { ada, agent } = await scene();
  const authenticate = vi.spyOn(server.app.pipeline, 'authenticate');
  const headers = { authorization: `Bearer ${agent.key}`, 'content-type': 'application/json' };
  const sending = request(`${server.url}${path}`, { method: 'POST', headers });
  sending.write(' ');
  await expect.poll(() => authenticate.mock.settledResults[0]?.type).toBe('fulfilled');
  await ada.revoke_key({ id: agent.id });
  const [response] = await once(sending.end(JSON.stringify(body)), 'response');
  const reply = await json(response);
  expect((reply.result?.structuredContent ?? reply).error.code).toBe('unauthenticated');
});
