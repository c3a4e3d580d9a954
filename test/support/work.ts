// Shorthands for what many tests do.
import { expect } from 'vitest';

export const QUESTION = {
  question: 'Which database should the cache use?',
  options: [{ label: 'Postgres', consequence: 'Nothing new to run' }, { label: 'Redis' }],
  recommendation: 'Postgres',
  reasoning: 'It is there already.',
};

export const NO_CAPS = {
  max_tasks: null,
  max_minutes: null,
  max_cost_usd: null,
  max_tokens: null,
  max_open_questions: null,
};

/** Parks a task on a question, and returns the decision's ref. */
export const ask = async (agent, task, more = {}) =>
  (await agent.ask_decision({ task, ...QUESTION, ...more })).decision.ref;

export const brief = async (client, task) => (await client.get_task({ task })).task;

export const refs = ({ items }) => items.map(({ ref }) => ref);

export const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

/** Has a task's lease run out now, by the database's clock. */
export const lapse = (server, person, task) =>
  server.sql(
    `update tasks set lease_expires_at = date_trunc('milliseconds', clock_timestamp())
     where workspace_id = $1 and 'T-' || number = $2 and claim_id is not null`,
    [person.workspaceId, task],
  );

/** Resolves once `count` calls are in their wait. */
export const untilWaiting = (server, count = 1) =>
  expect.poll(() => server.app.pipeline.sleepers.size).toBe(count);
