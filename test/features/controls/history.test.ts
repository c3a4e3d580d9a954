import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { ask, lapse, refs } from '../../support/work.ts';

const server = useServer();

test("the call log has every call of a person's agents, reads and refusals too, for 90 days", async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  await agent.whoami();
  await agent.refused.get_task({ task: 9 });
  await agent.refused.decide({ decision: 1 });
  await (await ada.agent('other')).add_task({ title: 'x' });
  const { items, next_cursor } = await ada.get_activity({ calls: true });
  expect(items.map(({ key, tool, outcome }) => `${key} ${tool} ${outcome}`)).toEqual([
    'claude whoami ok',
    'claude get_task not_found',
    'claude decide forbidden',
    'other add_task ok',
  ]);
  expect(items[0].duration_ms).toBeGreaterThan(0);
  expect((await ada.get_activity({ calls: true, since: next_cursor })).items).toEqual([]);
  expect((await ada.get_activity({ calls: true, before: items[2].id, limit: 1 })).items).toEqual([items[1]]);
  expect((await ada.get_activity({ calls: true, actor: 'other' })).total).toBe(1);
  expect((await (await ada.member('bob', 'owner')).get_activity({ calls: true })).total).toBe(0);

  await server.sql(
    `update calls set at = at - interval '91 days' where tool = 'whoami' and workspace_id = $1`,
    [ada.workspaceId],
  );
  await server.sweep();
  expect((await ada.get_activity({ calls: true })).total).toBe(3);
});

test('the health report sorts what needs attention', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const [overdue, today] = [
    await ada.queue('Overdue', { due: 'yesterday' }),
    await ada.queue('Today', { due: 'today' }),
  ];
  const blocked = (await ada.add_task({ title: 'Blocked', blocked_reason: 'No access' })).task.ref;
  const [held, lapsed, proved, bare, parked] = await Promise.all(
    ['a', 'b', 'c', 'd', 'e'].map((title) => ada.queue(title, { agent_ok: true })),
  );
  await agent.claim_task({ task: held });
  await agent.claim_task({ task: lapsed });
  await lapse(server, ada, lapsed);
  await agent.complete_task({ task: proved, summary: 'Done' });
  await ada.complete_task({ task: bare });
  await ask(agent, parked);
  await agent.add_task({ title: 'Idea', propose: true });
  await ada.pause_agents();

  for (const swept of [false, true]) {
    if (swept) await server.sweep();
    const health = await agent.get_health();
    const groups = [
      health.overdue,
      health.due_today,
      health.blocked,
      health.working,
      health.lapsed,
      health.done_today.with_proof,
      health.done_today.without_proof,
    ];
    expect(groups.map(refs)).toEqual([[overdue], [today], [blocked], [held], [lapsed], [proved], [bare]]);
    expect(health).toMatchObject({
      pause: { by: 'Ada' },
      waiting: { decisions: 1, proposals: 1 },
      oldest_open: { ref: overdue },
    });
    expect([health.blocked.items[0].blocked_reason, health.working.items[0].held_by]).toEqual([
      'No access',
      'claude',
    ]);
  }
});
