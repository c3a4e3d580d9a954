import { describe, expect, test } from 'vitest';
import { mcpClient, restClient } from '../../support/client.ts';
import { webProcess } from '../../support/process.ts';
import { useServer } from '../../support/server.ts';
import { brief, lapse, QUESTION, refs, times, untilWaiting } from '../../support/work.ts';

const server = useServer();

async function scene(policies = {}) {
  const ada = await server.workspace();
  const agent = await ada.agent();
  for (const [tool, rule] of Object.entries(policies)) await ada.set_policy({ key: agent.id, tool, rule });
  return { ada, agent, task: await ada.queue('Work', { agent_ok: true }) };
}

describe('the pause', () => {
  test('refuses each write with its reason, dry runs and waiting calls too, and lets reads and people through', async () => {
    const { ada, agent, task } = await scene();
    const claim = await agent.next_task({ idempotency_key: 'k' });
    const waiting = agent.refused.next_task({ wait_seconds: 50 });
    await untilWaiting(server);
    await ada.pause_agents({ reason: 'The deploy is broken' });
    const refusal = { code: 'agents_paused', message: expect.stringContaining('The deploy is broken') };
    expect(await waiting).toMatchObject(refusal);
    expect(await agent.refused.complete_task({ task, summary: 'x', dry_run: true })).toMatchObject(refusal);
    expect((await agent.next_task({ idempotency_key: 'k' })).claim_id).toBe(claim.claim_id);
    expect((await agent.get_digest()).pause).toMatchObject({ by: 'Ada', reason: 'The deploy is broken' });
    await ada.add_task({ title: 'People go on' });

    await ada.resume_agents();
    expect((await agent.complete_task({ task, summary: 'Done' })).task.status).toBe('done');
  });

  test('is begun by anyone, and ended by them or an owner', async () => {
    const { ada } = await scene();
    const [bob, cy] = [await ada.member('bob'), await ada.member('cy')];
    await bob.pause_agents();
    await cy.pause_agents();
    expect((await cy.refused.resume_agents()).code).toBe('forbidden');
    expect((await ada.get_activity({ latest: true })).items.at(-1)).toMatchObject({
      type: 'workspace.paused',
      actor: 'cy',
    });
    expect([await bob.resume_agents(), await ada.resume_agents()]).toEqual([
      { resumed: true },
      { resumed: false },
    ]);
  });

  test('is not held against the tasks whose claims it lets run out', async () => {
    const { ada, agent, task } = await scene();
    for (let round = 0; round < 3; round++) {
      await agent.next_task();
      await ada.pause_agents();
      await ada.resume_agents();
      await lapse(server, ada, task);
      await server.sweep();
    }
    expect((await brief(ada, task)).ready).toBe(true);
  });
});

test("deny hides a tool and refuses it, and a tool's own rule outranks *", async () => {
  const { ada, agent, task } = await scene({ '*': 'deny', comment_on_task: 'allow' });
  const { tools } = await (await mcpClient(server.url, agent.key)).mcp.listTools();
  expect(tools.filter(({ annotations }) => !annotations.readOnlyHint).map(({ name }) => name)).toEqual([
    'comment_on_task',
  ]);
  expect((await agent.refused.next_task()).code).toBe('forbidden');
  await agent.comment_on_task({ task, body: 'Allowed' });
  expect((await ada.set_policy({ key: agent.id, tool: '*', rule: 'default' })).key.policies).toEqual({
    comment_on_task: 'allow',
  });
  expect((await ada.refused.set_policy({ key: agent.id, tool: 'get_task', rule: 'deny' })).code).toBe(
    'validation',
  );
});

describe('a permission', () => {
  test('parks the held task, shows the exact call, and lets that call run once', async () => {
    const { ada, agent, task } = await scene({ complete_task: 'ask' });
    const call = { task, summary: 'Done' };
    const { claim_id } = await agent.next_task();
    expect((await agent.refused.complete_task({ ...call, dry_run: true })).details).toBeUndefined();
    const asked = await times(3, () => agent.refused.complete_task({ ...call, claim_id }));
    expect(asked.filter(({ code }) => code === 'approval_required')[0].details).toEqual({ decision: 'D-1' });
    expect((await agent.refused.complete_task({ ...call, claim_id })).details).toEqual({ decision: 'D-1' });
    expect((await ada.list_decisions()).items).toMatchObject([
      { kind: 'permission', tool: 'complete_task', arguments: call, expires_at: expect.any(String) },
    ]);
    expect((await brief(ada, task)).status).toBe('needs_input');

    expect((await ada.refused.decide_many({ decisions: ['D-1'], choice: 'allow' })).code).toBe(
      'precondition_failed',
    );
    await ada.decide({ decision: 'D-1', choice: 'allow' });
    const again = await agent.next_task();
    expect(again.task).toMatchObject({
      decisions: [{ tool: 'complete_task', arguments: call }],
      next: expect.stringContaining('D-1 is allowed'),
    });
    await agent.complete_task({ task: 1, summary: 'Done', claim_id: again.claim_id, idempotency_key: 'new' });
    expect((await ada.get_decision({ decision: 'D-1' })).decision.used).toBe(true);
  });

  test('runs exactly its call, exactly once, under a race over two processes', async () => {
    const { ada, agent, task } = await scene({ add_task: 'ask', comment_on_task: 'ask' });
    const other = await ada.agent('other');
    await ada.set_policy({ key: other.id, tool: '*', rule: 'ask' });
    const clients = [agent, restClient(await webProcess(server), agent.key)];
    for (const [name, call, changed] of [
      ['add_task', { title: 'Exactly this' }, { title: 'Something else' }],
      ['comment_on_task', { task, body: 'Exactly this' }, { task, body: 'Something else' }],
    ]) {
      const asked = await times(10, (index) => clients[index % 2].refused[name](call));
      const decisions = new Set(asked.map(({ details }) => details.decision));
      expect(decisions.size).toBe(1);
      await ada.decide({ decision: [...decisions][0], choice: 'allow' });
      expect((await agent.refused[name](changed)).code).toBe('approval_required');
      expect((await other.refused[name](call)).code).toBe('approval_required');
      const results = await times(20, (index) => clients[index % 2].send(name, call));
      expect(results.map(({ error }) => error?.code ?? 'ran').sort()).toEqual([
        ...Array(19).fill('approval_required'),
        'ran',
      ]);
    }
    expect((await ada.search({ query: 'exactly' })).total).toBe(2);
    expect((await ada.search({ query: 'something' })).total).toBe(0);
  });

  test('is not asked for a call that would fail, stays denied, and runs out after a day', async () => {
    const { ada, agent, task } = await scene({ '*': 'ask' });
    expect((await agent.refused.comment_on_task({ task: 99, body: 'x' })).code).toBe('not_found');
    const request = async (body) => (await agent.refused.comment_on_task({ task, body })).details.decision;
    await ada.decide({ decision: await request('No'), choice: 'deny', note: 'Not that' });
    expect(await agent.refused.comment_on_task({ task, body: 'No' })).toMatchObject({
      code: 'forbidden',
      message: expect.stringContaining('Not that'),
    });
    await ada.decide({ decision: await request('Late'), choice: 'allow' });
    await server.sql(
      `update decisions set closed_at = closed_at - interval '25 hours' where workspace_id = $1`,
      [ada.workspaceId],
    );
    expect([await request('Late'), await request('No')]).toEqual(['D-3', 'D-4']);
  });
});

test('giving work to agents asks by default, and delegate allows or denies it', async () => {
  const { ada, agent } = await scene({ '*': 'allow' });
  const task = (await ada.add_task({ title: 'Loose' })).task.ref;
  const { code, details } = await agent.refused.update_task({ task, assignee: 'agent' });
  expect([code, (await brief(ada, task)).assignee]).toEqual(['approval_required', undefined]);
  await ada.decide({ decision: details.decision, choice: 'allow' });
  expect((await agent.update_task({ task, assignee: 'agent' })).task.ready).toBe(true);

  const planner = await ada.agent('planner', { delegate: true });
  const own = (await planner.add_task({ title: 'Mine', assignee: 'agent' })).task;
  expect(own).toMatchObject({ status: 'not_started', ready: true });
  expect((await planner.refused.complete_task({ task: own.ref, summary: 'x' })).code).toBe(
    'precondition_failed',
  );

  await ada.set_policy({ key: planner.id, tool: 'delegate', rule: 'deny' });
  expect((await planner.refused.add_task({ title: 'More', assignee: 'agent' })).code).toBe('forbidden');
  expect(refs(await ada.list_decisions())).toEqual([]);
});

describe('a call that claims on its way', () => {
  const CALLS = [
    ['complete_task', { summary: 'Done' }],
    ['propose_completion', { summary: 'Done' }],
    ['propose_plan', { plan: 'Do it' }],
    ['check_criterion', { criterion: 'all' }],
    ['ask_decision', QUESTION],
    ['decline_task', { reason: 'No' }],
  ];

  test.each(CALLS)('%s is refused where claim_task is denied', async (name, input) => {
    const { ada, agent, task } = await scene({ claim_task: 'deny' });
    expect((await agent.refused[name]({ task, ...input })).code).toBe('forbidden');
    expect((await brief(ada, task)).status).toBe('not_started');
    await agent.next_task();
    await agent[name]({ task, ...input });
  });

  test.each(CALLS)('%s asks where claim_task does, and runs once allowed', async (name, input) => {
    const { ada, agent, task } = await scene({ claim_task: 'ask', next_task: 'ask' });
    const { code, details } = await agent.refused[name]({ task, ...input });
    expect(code).toBe('approval_required');
    expect((await brief(ada, task)).status).toBe('not_started');
    await ada.decide({ decision: details.decision, choice: 'allow' });
    await agent[name]({ task, ...input });
  });
});
