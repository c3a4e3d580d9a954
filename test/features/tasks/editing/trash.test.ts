import { expect, test } from 'vitest';
import { useServer } from '../../../support/server.ts';
import { ask, brief, refs } from '../../../support/work.ts';

const server = useServer();

async function scene() {
  const ada = await server.workspace();
  return { ada, agent: await ada.agent() };
}

test.each([
  ['needs_input', (agent, task) => ask(agent, task), 'o1', 'in_progress'],
  ['plan_review', (agent, task) => agent.propose_plan({ task, plan: 'Do it' }), 'approve', 'in_progress'],
  ['in_review', (agent, task) => agent.propose_completion({ task, summary: 'Done' }), 'accept', 'done'],
])('a task in %s comes back from the trash with its decisions', async (status, park, choice, after) => {
  const { ada, agent } = await scene();
  const task = await ada.queue('Work');
  await agent.withdraw_decision({ decision: await ask(agent, task, { question: 'Old?', blocking: false }) });
  await ask(agent, task, { question: 'Aside?', blocking: false });
  await park(agent, task);
  const { proof } = await brief(ada, task);
  await ada.delete_task({ task });
  expect(refs(await ada.list_decisions())).toEqual([]);
  expect((await agent.next_task()).counts).toMatchObject({ parked: 0, in_review: 0 });

  expect((await ada.restore_task({ task })).task).toMatchObject({ status, ready: false });
  expect((await brief(ada, task)).proof).toEqual(proof);
  expect(refs(await ada.list_decisions())).toEqual(['D-3', 'D-2']);
  expect((await ada.decide({ decision: 'D-3', choice })).task.status).toBe(after);
});

test.each([
  ['rejected', (ada) => ada.decide({ decision: 'D-1', choice: 'reject' }), 'D-2'],
  ['withdrawn', (ada) => ada.withdraw_decision({ decision: 'D-1' }), 'D-1'],
  ['deleted', (ada) => ada.delete_task({ task: 'T-1' }), 'D-1'],
])('a %s proposal comes back as a proposal', async (_, drop, ref) => {
  const { ada, agent } = await scene();
  await agent.add_task({ title: 'Idea', assignee: 'agent' });
  await drop(ada);
  expect((await ada.restore_task({ task: 'T-1' })).task.status).toBe('proposed');
  expect((await agent.next_task()).task).toBeNull();
  expect((await ada.list_decisions()).items).toMatchObject([{ ref, kind: 'proposal', asked_by: 'claude' }]);
});
