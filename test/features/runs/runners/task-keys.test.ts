import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { OPERATIONS } from '../../../../src/app.ts';
import { keyCredential } from '../../../../src/features/people/access/secrets.ts';
import { mcpClient, restClient } from '../../../support/client.ts';
import { useServer } from '../../../support/server.ts';
import { ask, brief, lapse, NO_CAPS, QUESTION } from '../../../support/work.ts';

const server = useServer();

async function claimed(agent, task) {
  const { key, claim_id } = await agent.claim_task({ task, task_key: true });
  return restClient(server.url, key, { claim_id });
}

test('a task key acts as its agent, in its run and under its policies, and is not listed', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent('claude', { delegate: true });
  await ada.queue('Mine', { agent_ok: true });
  await agent.start_run();
  const { key } = await agent.next_task({ task_key: true });
  await agent.start_run();
  const worker = restClient(server.url, key);
  expect(await worker.whoami()).toMatchObject({ name: 'claude', task: 'T-1' });
  expect((await ada.list_keys({ all: true })).total).toBe(2);

  expect((await worker.add_task({ title: 'A step', parent: 'T-1' })).task.status).toBe('not_started');
  for (const more of [{}, { assignee: 'agent' }, { assignee: 'Ada', parent: 'T-1' }])
    expect(await worker.add_task({ title: 'More', ...more })).toMatchObject({ task: { status: 'proposed' } });
  for (const edit of [{ clear_fields: ['parent'] }, { assignee: 'agent' }])
    expect((await worker.refused.update_task({ task: 'T-2', ...edit })).code).toBe('forbidden');
  await worker.complete_task({ task: 'T-2' });
  const changes = (await ada.get_activity()).items.filter(
    ({ by_agent, type }) => by_agent && type !== 'run.started',
  );
  expect(new Set(changes.map(({ run }) => run))).toEqual(new Set(['R-1']));

  await ada.set_policy({ key: 'claude', tool: 'comment_on_task', rule: 'deny' });
  expect((await worker.refused.comment_on_task({ task: 'T-1', body: 'Hi' })).code).toBe('forbidden');
  await ada.pause_agents();
  expect((await worker.refused.complete_task({ task: 'T-1', summary: 'Done' })).code).toBe('agents_paused');
  await ada.resume_agents();
  expect((await worker.ask_decision(QUESTION)).task).toMatchObject({ ref: 'T-1', status: 'needs_input' });
});

test('no operation lets a task key change another task, a run or a decision', async () => {
  const ada = await server.workspace();
  await ada.update_settings({ night_budget: NO_CAPS });
  const agent = await ada.agent('claude', { tools: ['work', 'day', 'calendar'], delegate: true });
  const fields = { agent_ok: true, acceptance_criteria: ['It works'] };
  const { run } = await agent.start_run();
  const [ready, held, parked] = [
    await ada.queue('Ready', fields),
    await ada.queue('Held', fields),
    await ada.queue('Parked', fields),
  ];
  const step = (await ada.add_task({ title: 'Step', parent: held })).task.ref;
  const loose = (await agent.add_task({ title: "The agent's own" })).task.ref;
  const { claim_id } = await agent.claim_task({ task: held });
  const decision = await ask(agent, parked);
  const worker = await claimed(agent, await ada.queue('Mine'));
  const mcp = await mcpClient(server.url, worker.key);
  const ownStep = (await worker.add_task({ title: 'Own step', parent: 'T-6' })).task.ref;

  const rows = (table, where = 'true') =>
    `select to_jsonb(r)::text from ${table} r where workspace_id = $1 and ${where}`;
  const others = () =>
    server.sql(
      `${[rows('tasks', 'number < 6'), rows('decisions', 'number = 1'), ...['comments', 'runs', 'runners', 'projects'].map((table) => rows(table))].join(' union all ')} order by 1`,
      [ada.workspaceId],
    );
  const before = await others();
  const plain = {
    ...QUESTION,
    title: 'x',
    body: 'x',
    plan: 'x',
    summary: 'x',
    note: 'x',
    criterion: 1,
    reason: 'paused',
    name: 'x',
    wakes: 'watch',
    state: 'waiting',
    add_labels: ['x'],
    cost_usd: 1,
    run: run.ref,
    decision,
    claim_id,
  };
  for (const operation of OPERATIONS.filter(({ effect }) => effect !== 'reads')) {
    const takes = (name) => name in operation.input;
    const base = Object.fromEntries(Object.entries(plain).filter(([name]) => takes(name)));
    const aims = [ready, held, parked, step, loose].flatMap((other) =>
      takes('task')
        ? [{ task: other }, { task: other, blocking: false }, { task: ownStep, parent: other }]
        : [{ parent: other }],
    );
    const possible = aims.filter((aim) => Object.keys(aim).every(takes));
    for (const aim of possible.length > 0 ? possible : [{}]) {
      for (const client of [worker, mcp]) {
        const { error } = await client.send(operation.name, { ...base, ...aim });
        expect(error?.code, `${operation.name} ${JSON.stringify(aim)}`).toBe('forbidden');
      }
    }
  }
  expect(await others()).toEqual(before);
});

test.each([
  ['its outcome', ({ worker }) => worker.propose_completion({ task: 'T-1', summary: 'Done' })],
  ['a lapse', ({ ada }) => lapse(server, ada, 'T-1')],
  ['a takeover', ({ ada }) => ada.update_task({ task: 'T-1', assignee: 'me' })],
  ['a new claim', ({ agent }) => agent.release_task({ task: 'T-1' }).then(() => agent.next_task())],
  ['a new task key', ({ agent }) => claimed(agent, 'T-1')],
  ['revoking its maker', ({ ada, agent }) => ada.revoke_key({ id: agent.id })],
  ['regenerating its maker', ({ ada, agent }) => ada.regenerate_key({ id: agent.id })],
])('a task key ends with %s', async (_, end) => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const worker = await claimed(agent, await ada.queue('Mine'));
  await end({ ada, agent, worker });
  expect((await worker.refused.get_task({ task: 'T-1' })).code).toBe('unauthenticated');
});

test('a call that was let in as the claim ended does not claim the task again', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const worker = await claimed(agent, await ada.queue('Mine'));
  const { pipeline } = server.app;
  const caller = await pipeline.authenticate(keyCredential(worker.key), 'api');
  await agent.release_task({ task: 'T-1' });
  const late = pipeline.call(caller, pipeline.find('propose_completion'), { task: 'T-1', summary: 'Late' });
  await expect(late).rejects.toMatchObject({ code: 'conflict' });
});

test('only a claim that asks gets a key, and no saved reply holds one', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  for (const title of ['One', 'Two']) await ada.queue(title);
  expect((await agent.next_task()).key).toBeUndefined();
  expect(await server.sql('select from task_keys where workspace_id = $1', [ada.workspaceId])).toEqual([]);
  const call = { task_key: true, idempotency_key: 'once' };
  const { key, ...first } = await agent.next_task(call);
  expect(await agent.next_task(call)).toEqual({ ...first, replayed: true });
});

test("a lapse under a task key is not the task's fault", async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const task = await ada.queue('Mine');
  for (let count = 0; count < 3; count++) {
    await claimed(agent, task);
    await lapse(server, ada, task);
    await server.sweep();
  }
  expect(await brief(ada, task)).toMatchObject({ status: 'in_progress', ready: true });
});

test("a task key's tools stay within 2,000 tokens, and its guide has no queue", async () => {
  const ada = await server.workspace();
  const agent = await ada.agent('claude', { tools: ['work', 'day', 'calendar'] });
  const { mcp } = await mcpClient(server.url, (await claimed(agent, await ada.queue('Mine'))).key, 'legacy');
  const { tools } = await mcp.listTools();
  const paidFor = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));
  expect(countTokens(JSON.stringify(paidFor))).toBeLessThanOrEqual(2000);
  expect(tools.map(({ name }) => name)).toEqual(
    expect.arrayContaining(['ask_decision', 'propose_completion', 'add_task']),
  );
  expect(mcp.getInstructions() + JSON.stringify(tools)).not.toContain('next_task');
});
