// Random operations by two people and three agents.
import * as fc from 'fast-check';
import { lapse, QUESTION } from './work.ts';

const task = fc.integer({ min: 1, max: 7 });
const decision = fc.integer({ min: 1, max: 6 });
const assignee = fc.constantFrom('agent', 'agent', 'first', 'nobody', 'me');
const some = (fields) => fc.record(fields, { requiredKeys: [] });
const links = {
  parent: task,
  depends_on: fc.array(task, { maxLength: 2 }),
  assignee,
  project: fc.constant('Shop'),
};
const call = (who, name, input, fixed = {}) =>
  fc.record({ who, name: fc.constant(name), input: input.map((given) => ({ ...fixed, ...given })) });
const person = fc.constantFrom('ada', 'ada', 'ada', 'bob');
const agent = fc.constantFrom('first', 'second', 'shared');
const onTask = fc.record({ task });
const edit = fc.oneof(
  ...Object.entries({
    ...links,
    status: fc.constantFrom('not_started', 'in_progress', 'done', 'cancelled'),
    archived: fc.boolean(),
    owner: fc.constantFrom('Ada', 'bob'),
    blocked_reason: fc.constant('Wait'),
    clear_fields: fc.constantFrom('parent', 'depends_on', 'project', 'assignee', 'blocked_reason'),
  }).map(([name, value]) => fc.record({ task, [name]: value })),
);
const place = fc.oneof(
  ...Object.entries({
    date: fc.constantFrom('yesterday', '2040-01-01'),
    bucket: fc.constant(1),
    repeat: fc.constant('daily'),
    clear_fields: fc.constantFrom('date', 'bucket', 'repeat'),
  }).map(([name, value]) => fc.record({ task, [name]: value })),
);

export const randomStep = fc.oneof(
  call(fc.oneof(person, agent), 'add_task', some(links), { title: 'New' }),
  { weight: 4, arbitrary: call(fc.oneof(person, person, agent), 'update_task', edit) },
  call(fc.oneof(person, person, agent), 'delete_task', onTask),
  call(fc.oneof(person, person, agent), 'restore_task', onTask),
  call(fc.oneof(person, agent), 'schedule_task', place),
  call(fc.oneof(person, agent), 'set_task_done', fc.record({ task, done: fc.boolean() })),
  call(fc.oneof(person, agent), 'carry_over', fc.constantFrom({}, { to: '2040-01-02' })),
  call(person, 'update_project', fc.record({ build_on_review: fc.boolean() }), { project: 'Shop' }),
  {
    weight: 3,
    arbitrary: call(
      person,
      'decide',
      fc.record({
        decision,
        choice: fc.constantFrom('o1', 'approve', 'revise', 'accept', 'send_back', 'reject'),
      }),
      { note: 'So' },
    ),
  },
  call(person, 'decide', fc.record({ decision, into: task }), { choice: 'merge' }),
  call(agent, 'withdraw_decision', fc.record({ decision })),
  ...['next_task', 'next_task', 'start_run', 'end_run'].map((name) => call(agent, name, fc.constant({}))),
  call(agent, 'release_task', onTask),
  call(agent, 'decline_task', onTask, { reason: 'No' }),
  call(agent, 'ask_decision', fc.record({ task, blocking: fc.boolean() }), QUESTION),
  call(agent, 'propose_plan', fc.record({ task, steps: fc.subarray(['a', 'b']) }), { plan: 'Plan' }),
  call(agent, 'propose_completion', onTask, { summary: 'Done' }),
  call(fc.oneof(agent, person), 'complete_task', onTask, { summary: 'Done' }),
  call(fc.constant('clock'), 'lapse', onTask),
);

/** A workspace with a few tasks, and the clients of all who act in it. */
export async function seededWorkspace(server, options) {
  const ada = await server.workspace(options);
  const bob = await ada.member('bob');
  const tools = ['work', 'day'];
  const actors = {
    ada,
    bob,
    first: await ada.agent('first', { tools }),
    second: await ada.agent('second'),
    shared: await ada.agent('shared', { tools, shared: true }),
  };
  await ada.add_project({ title: 'Shop' });
  for (let n = 1; n <= 5; n++)
    await ada.queue('Seed', {
      agent_ok: n % 2 === 0,
      project: n > 1 ? 'Shop' : undefined,
      parent: n === 5 ? 4 : undefined,
    });

  return actors;
}

export const perform = (server, actors, { who, name, input }) =>
  who === 'clock'
    ? lapse(server, actors.ada, `T-${input.task}`)
        .then(server.sweep)
        .then(() => ({}))
    : actors[who].send(name, input);
