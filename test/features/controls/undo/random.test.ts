import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { perform } from '../../../support/random-work.ts';
import { useServer } from '../../../support/server.ts';
import { ask, QUESTION } from '../../../support/work.ts';
import { stateOf } from './state.ts';

const server = useServer();

const task = fc.integer({ min: 1, max: 9 });
const decision = fc.integer({ min: 1, max: 5 });
const word = fc.constantFrom('red', 'green', 'blue');
const call = (who, name, fields = {}, fixed = {}) =>
  fc.record(fields).map((input) => ({ who, name, input: { ...fixed, ...input } }));
const edits = (who) =>
  Object.entries({
    title: word,
    add_labels: word,
    add_criteria: word,
    blocked_reason: word,
    parent: task,
    depends_on: fc.array(task, { maxLength: 2 }),
    project: fc.constantFrom('Shop', 'Found'),
    assignee: fc.constantFrom('Ada', 'nobody'),
    archived: fc.boolean(),
    clear_fields: fc.constantFrom('parent', 'depends_on', 'project', 'blocked_reason'),
  }).map(([name, value]) => call(who, 'update_task', { task, [name]: value }));

const byAgent = fc.oneof(
  { weight: 6, arbitrary: fc.oneof(...edits('agent')) },
  call('agent', 'add_project', {}, { title: 'Found' }),
  call(
    'agent',
    'add_task',
    { propose: fc.boolean(), parent: fc.option(task, { freq: 2 }) },
    { title: 'New' },
  ),
  call('agent', 'next_task'),
  call('agent', 'comment_on_task', { task, body: word }),
  call('agent', 'check_criterion', { task, met: fc.boolean() }, { criterion: 'all' }),
  call('agent', 'release_task', { task, note: word, blocked_reason: fc.option(word, { freq: 2 }) }),
  call('agent', 'decline_task', { task, reason: word }),
  call('agent', 'ask_decision', { task, blocking: fc.boolean() }, QUESTION),
  call('agent', 'withdraw_decision', { decision }),
  call('agent', 'propose_plan', { task, plan: word }),
  call('agent', 'propose_completion', { task, summary: word }),
  call('agent', 'complete_task', { task, summary: word }),
  call('clock', 'lapse', { task }),
);

const byPerson = fc.oneof(
  { weight: 3, arbitrary: fc.oneof(...edits('ada')) },
  call('ada', 'update_task', { task, status: fc.constantFrom('not_started', 'done') }),
  call('ada', 'update_task', { task }, { assignee: 'agent' }),
  call('ada', 'decide', { decision, choice: fc.constantFrom('o1', 'approve', 'accept', 'reject') }),
  call('ada', 'delete_task', { task }),
  call('ada', 'restore_task', { task }),
  {
    weight: 3,
    arbitrary: call('ada', 'undo', { change: fc.integer({ min: 12, max: 50 }).map((n) => `C-${n}`) }),
  },
);

async function play(steps) {
  const ada = await server.workspace();
  const agent = await ada.agent('claude', { tools: ['work', 'day'] });
  await ada.add_project({ title: 'Shop' });
  for (let n = 1; n <= 4; n++) await ada.queue('Seed', { agent_ok: true, depends_on: n === 4 ? [3] : [] });
  for (let n = 5; n <= 7; n++) await ada.add_task({ title: 'Loose', parent: n === 7 ? 6 : null });
  await ask(agent, 'T-1');
  await agent.add_task({ title: 'Idea', propose: true });
  const before = await stateOf(server, ada);

  await agent.start_run();
  const titles = {};
  for (const { who, name, input } of steps) {
    if (name === 'undo') await ada.get_activity();
    const result = await perform(server, { ada, agent }, { who, name, input });
    expect(result.error?.code).not.toBe('internal');
    if (who === 'ada' && result.changed?.includes('title')) titles[result.task.ref] = input.title;
    if (name === 'undo') expect(await server.breaches()).toEqual([]);
  }
  const { skipped } = await ada.undo({ run: 'R-1' });
  const after = await stateOf(server, ada);
  expect(await server.breaches()).toEqual([]);
  expect((await ada.undo({ run: 'R-1' })).undone).toEqual([]);
  expect(await stateOf(server, ada)).toEqual(after);
  await server.sql('delete from tasks where workspace_id = $1', [ada.workspaceId]);
  return { before, after, skipped, titles };
}

const check = (step, assert) =>
  fc.assert(
    fc.property(fc.array(step, { minLength: 20, maxLength: 50, size: 'max' }), async (steps) => {
      assert(await play(steps));
    }),
    { numRuns: Number(process.env.RUNS ?? 8), endOnFailure: true },
  );

test('undoing a run that nobody disturbed leaves all as it was', { timeout: 600_000 }, () =>
  check(byAgent, ({ before, after, skipped }) =>
    expect({ ...after, skipped }).toEqual({ ...before, skipped: [] }),
  ),
);

test("a person's edits outlast the undoing of a run", { timeout: 600_000 }, () =>
  check(fc.oneof(byAgent, byAgent, byPerson), ({ after, titles }) => {
    for (const [ref, title] of Object.entries(titles))
      if (after.tasks[ref]) expect(after.tasks[ref].title).toBe(title);
  }),
);
