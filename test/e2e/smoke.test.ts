import { expect, test } from 'vitest';
import { mcpClient } from '../support/client.ts';
import { useServer } from '../support/server.ts';

const server = useServer({ worker: true });

test.each(['modern', 'legacy'])('a question parks its task, and the answer resumes it (%s)', async (era) => {
  const ada = await server.workspace();
  await ada.queue('Pick a database', { acceptance_criteria: ['It is chosen'], agent_ok: true });
  const agent = await mcpClient(server.url, (await ada.agent()).key, era);
  await agent.start_run({ max_tasks: 5 });
  const { task } = await agent.next_task();
  const { decision } = await agent.ask_decision({
    task: task.ref,
    question: 'Which one?',
    options: [{ label: 'Postgres' }, { label: 'SQLite' }],
    recommendation: 'Postgres',
    reasoning: 'It is there already.',
  });
  const waiting = agent.next_task({ wait_seconds: 30 });
  await ada.decide({ decision: decision.ref, choice: 'o2', note: 'Keep it small.' });
  const resumed = await waiting;
  expect(resumed.task.decisions[0].answer).toMatchObject({
    choice: 'o2',
    label: 'SQLite',
    note: 'Keep it small.',
  });
  await agent.check_criterion({ task: task.ref, criterion: 'all' });
  await agent.complete_task({ task: task.ref, summary: 'SQLite it is.' });
  const { report } = await agent.end_run({ cost_usd: 0.5 });
  expect(report).toMatchObject({
    stopped: 'queue_empty',
    finished: [{ ref: 'T-1' }],
    spent: { tasks: 1, cost_usd: 0.5 },
  });
});
