import { expect, test } from 'vitest';
import { useServer, zoneWhereItIs } from '../../support/server.ts';
import { ask, brief, NO_CAPS, times } from '../../support/work.ts';

const server = useServer();

async function scene(night_budget, workspace, tasks = 5) {
  const ada = await server.workspace(workspace);
  await ada.update_settings({ night_budget });
  for (let n = 1; n <= tasks; n++) await ada.queue(`Task ${n}`, { agent_ok: true });
  return { ada, agent: await ada.agent() };
}

const finishNext = async (agent) =>
  agent.complete_task({ task: (await agent.next_task()).task.ref, summary: 'Done' });

test("the budget covers all of a person's agents and runs, and wrapping up still passes", async () => {
  const { ada, agent } = await scene({ max_tasks: 2 });
  expect((await agent.start_run({ max_tasks: 50 })).remaining).toEqual({
    tasks: 2,
    minutes: 480,
    cost_usd: 25,
    tokens: null,
    open_questions: 10,
  });
  expect(await finishNext(agent)).not.toHaveProperty('budget_exhausted');
  await agent.end_run();

  const other = await ada.agent('other');
  expect((await other.start_run()).remaining.tasks).toBe(1);
  expect(await finishNext(other)).toMatchObject({ task: { status: 'done' }, budget_exhausted: true });
  expect(await other.next_task({ wait_seconds: 50 })).toMatchObject({
    task: null,
    reason: 'budget_exhausted',
    cap: 'max_tasks',
  });
  for (const call of ['claim_task', 'complete_task'])
    expect((await other.refused[call]({ task: 'T-3' })).code).toBe('budget_exhausted');
  expect(await other.check_night_budget()).toMatchObject({ continue: false, reason: 'max_tasks' });
  expect((await other.end_run()).report).toMatchObject({
    stopped: 'budget_exhausted',
    cap: 'max_tasks',
    spent: { tasks: 1, cost_usd: null },
  });
});

test('outside a run, only claims in night hours count', async () => {
  const day = await scene({ max_tasks: 1 });
  await times(3, () => finishNext(day.agent));
  expect(await day.agent.check_night_budget()).toMatchObject({ continue: true, remaining: { tasks: 1 } });

  const night = await scene({ max_tasks: 1 }, { timezone: zoneWhereItIs(2) });
  await finishNext(night.agent);
  expect((await night.agent.next_task()).reason).toBe('budget_exhausted');
  await server.sql('update tallies set night = night - 1 where person_id = $1', [night.ada.person.id]);
  expect((await night.agent.next_task()).task.ref).toBe('T-2');
});

test('a task counts once, so an answer resumes it under max_tasks', async () => {
  const { ada, agent } = await scene({ max_tasks: 1 });
  await agent.start_run();
  const decision = await ask(agent, 'T-3');
  await agent.end_run();
  expect(await ada.decide({ decision, choice: 'o1' })).not.toHaveProperty('held_back');
  await agent.start_run();
  expect(await agent.check_night_budget()).toMatchObject({ continue: true, remaining: { tasks: 0 } });
  expect((await agent.next_task()).task.ref).toBe('T-3');
  await agent.release_task({ task: 'T-3' });
  await agent.start_run();
  expect((await agent.next_task()).task.ref).toBe('T-3');
  expect((await agent.next_task()).reason).toBe('budget_exhausted');
});

test('when another cap holds an answer back, the person is told and can raise it for today', async () => {
  const { ada, agent } = await scene({ max_cost_usd: 1 });
  await agent.start_run();
  const decision = await ask(agent, 'T-1');
  expect(await agent.check_night_budget({ cost_usd: 1.2 })).toMatchObject({
    continue: false,
    reason: 'max_cost_usd',
  });
  expect((await ada.decide({ decision, choice: 'o1' })).held_back).toMatchObject({ cap: 'max_cost_usd' });
  expect((await agent.next_task()).reason).toBe('budget_exhausted');
  expect((await ada.raise_budget({ max_cost_usd: 2 })).remaining.cost_usd).toBe(0.8);
  expect((await agent.next_task()).task.ref).toBe('T-1');
  expect((await ada.get_settings()).settings.night_budget.max_cost_usd).toBe(1);
});

test('cost and tokens are running totals that only rise', async () => {
  const { agent } = await scene({ max_cost_usd: 1, max_tokens: 1000 });
  expect((await agent.refused.check_night_budget({ cost_usd: 1 })).message).toContain('start_run');
  await agent.start_run();
  for (const cost_usd of [0.1, 0.3, 0.3, 0.2]) await agent.check_night_budget({ cost_usd });
  expect((await agent.end_run({ tokens: 400 })).report.spent).toMatchObject({ cost_usd: 0.3, tokens: 400 });
  await agent.start_run();
  expect(await agent.check_night_budget({ cost_usd: 0.6, tokens: 100 })).toMatchObject({
    continue: true,
    remaining: { cost_usd: 0.1, tokens: 500 },
  });
  expect((await agent.check_night_budget({ cost_usd: 0.7 })).continue).toBe(false);
});

test('minutes are the time under claims, and a claim that they cut short is no strike', async () => {
  const { ada, agent } = await scene({ max_minutes: 30 });
  await agent.start_run();
  await agent.next_task();
  await server.sql(
    `update tasks set claimed_at = claimed_at - interval '31 minutes', strikes = 2 where holder_id is not null and workspace_id = $1`,
    [ada.workspaceId],
  );
  expect((await agent.next_task()).cap).toBe('max_minutes');
  expect(await agent.release_task({ task: 'T-1' })).toMatchObject({ budget_exhausted: true });
  expect((await brief(ada, 'T-1')).status).toBe('in_progress');
  expect((await agent.end_run()).report.spent.minutes).toBeCloseTo(31, 0);
});

test('open blocking questions stop new claims until one is answered', async () => {
  const { ada, agent } = await scene({ max_open_questions: 1 });
  await agent.start_run();
  await ask(agent, undefined);
  const decision = await ask(agent, 'T-1');
  expect((await agent.next_task()).cap).toBe('max_open_questions');
  await ada.decide({ decision, choice: 'o1' });
  expect((await agent.next_task()).task.ref).toBe('T-1');
});

test.each([{ max_tasks: 1 }, { max_open_questions: 1 }])(
  'a wait that begins as the answer comes gets its task, under %j',
  async (caps) => {
    const { ada, agent } = await scene(caps, undefined, 1);
    await agent.start_run();
    for (let round = 0; round < 25; round++) {
      const decision = await ask(agent, 'T-1');
      const [, { task }] = await Promise.all([
        ada.decide({ decision, choice: 'o1' }),
        agent.next_task({ wait_seconds: 50 }),
      ]);
      expect(task?.ref).toBe('T-1');
    }
  },
);

test("a run's own caps tighten a budget that has none", async () => {
  const { agent } = await scene(NO_CAPS);
  await agent.start_run({ max_tasks: 1 });
  expect(await finishNext(agent)).toMatchObject({ budget_exhausted: true });
  await agent.start_run();
  expect((await agent.next_task({ run: 'R-1' })).reason).toBe('budget_exhausted');
  expect((await agent.next_task()).task.ref).toBe('T-2');
});

test("tonight's raise of a cap ends only when that cap is changed", async () => {
  const ada = await server.workspace();
  await ada.raise_budget({ max_tasks: 40, max_cost_usd: 50 });
  const { night_budget } = (await ada.get_settings()).settings;
  const tonight = async () => (await ada.get_spending()).tonight.caps;
  await ada.update_settings({ night_hours: '21:00-06:00', night_budget });
  expect(await tonight()).toMatchObject({ max_tasks: 40, max_cost_usd: 50 });
  await ada.update_settings({ night_budget: { ...night_budget, max_tasks: 5 } });
  expect(await tonight()).toMatchObject({ max_tasks: 5, max_cost_usd: 50 });
});
