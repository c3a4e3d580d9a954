import { expect, test } from 'vitest';
import { useServer } from '../../../support/server.ts';
import { ask, brief, lapse, NO_CAPS, refs } from '../../../support/work.ts';
import { stateOf } from './state.ts';

const server = useServer();

async function desk() {
  const ada = await server.workspace();
  await ada.update_settings({ night_budget: NO_CAPS });
  return { ada, agent: await ada.agent('claude', { tools: ['work', 'day'] }) };
}

const lastChange = async (ada, type) =>
  (await ada.get_activity({ latest: true })).items.findLast((change) => change.type === type).id;
const reasons = ({ skipped }) => skipped.map(({ task, what, why }) => `${task}: ${what}. ${why}`);

test('a run of over 200 mixed changes is undone, but for what a person edited since', async () => {
  const { ada, agent } = await desk();
  const add = async (client, title, fields = {}) => (await client.add_task({ title, ...fields })).task.ref;
  const rounds = [];
  for (let n = 0; n < 8; n++) {
    const queued = [];
    for (let k = 0; k < 6; k++)
      queued.push(await ada.queue('Work', { agent_ok: true, acceptance_criteria: ['Builds', 'Ships'] }));
    const waiter = await ada.queue('Later', { depends_on: [queued[0]] });
    rounds.push([await add(ada, 'Loose', { labels: ['old'], due: '2031-01-05' }), ...queued, waiter]);
  }
  const before = await stateOf(server, ada);

  await agent.start_run();
  for (const [n, [loose, done, review, parked, planned, declined, blocked]] of rounds.entries()) {
    await agent.add_project({ title: `Found ${n}` });
    const added = await add(agent, 'Found', { project: `Found ${n}` });
    await add(agent, 'Idea', { propose: true });
    await agent.update_task({
      task: loose,
      title: 'Renamed',
      labels: ['new'],
      due: '2032-02-02',
      depends_on: [added],
    });
    await agent.complete_task({ task: await add(agent, 'Step', { parent: done }) });
    await agent.check_criterion({ task: done, criterion: 'all', evidence: 'Ran it' });
    await agent.comment_on_task({ task: done, body: 'First 🌙' });
    await agent.comment_on_task({ task: done, body: 'Second' });
    await agent.complete_task({ task: done, summary: 'Shipped', links: ['https://example.com/1'] });
    await agent.propose_completion({ task: review, summary: 'Look' });
    await ask(agent, parked);
    await ask(agent, undefined, { question: `Aside ${n}?` });
    await agent.propose_plan({ task: planned, plan: 'Do it' });
    await agent.decline_task({ task: declined, reason: 'Needs a card' });
    await agent.claim_task({ task: blocked });
    await agent.release_task({ task: blocked, note: 'Half way', blocked_reason: 'No access' });
  }
  await agent.end_run();
  expect((await ada.get_activity({ run: 'R-1' })).total).toBeGreaterThan(200);

  const [loose, , , parked] = rounds[3];
  await ada.update_task({ task: loose, title: 'Mine' });
  await ada.decide({ decision: (await brief(ada, parked)).decisions[0].ref, choice: 'o1' });
  const edited = await stateOf(server, ada);

  const preview = await ada.undo({ run: 'R-1', dry_run: true });
  expect(await stateOf(server, ada)).toEqual(edited);
  const result = await ada.undo({ run: 'R-1' });
  expect({ ...result, dry_run: true }).toEqual(preview);
  expect(reasons(result)).toEqual([
    `${parked}: Parked it on a question. Ada has changed the status since.`,
    `${parked}: Claimed it. Ada has changed the status since.`,
    `${loose}: Changed the title. Ada has changed the title since.`,
  ]);
  const after = await stateOf(server, ada);
  expect(after).toEqual({
    ...before,
    tasks: {
      ...before.tasks,
      [parked]: edited.tasks[parked],
      [loose]: { ...before.tasks[loose], title: 'Mine', words: [expect.stringContaining('mine')] },
    },
  });

  const { next_cursor } = await ada.get_activity({ latest: true });
  expect(await ada.undo({ run: 'R-1' })).toEqual({
    preview: expect.any(String),
    undone: [],
    skipped: result.skipped,
  });
  expect((await ada.get_activity({ since: next_cursor })).items).toEqual([]);
});

test("a run has all that its key did, and nothing of another key's or a person's", async () => {
  const { ada, agent } = await desk();
  const other = await ada.agent('other');
  const task = await ada.queue('Work');
  await agent.add_task({ title: 'Before the run' });
  await agent.start_run();
  await agent.add_task({ title: 'In the run' });
  await agent.claim_task({ task });
  await lapse(server, ada, task);
  await other.update_task({ task, add_labels: ['theirs'] });
  await ada.update_task({ task, priority: 3 });
  await server.sweep();
  await agent.end_run();
  await agent.add_task({ title: 'After the run' });

  const { undone, skipped } = await ada.undo({ run: 'R-1' });
  expect([undone.map(({ title, what }) => `${title}: ${what}`), skipped]).toEqual([
    ['Work: Claimed it', 'In the run: Added it'],
    [],
  ]);
  expect(await brief(ada, task)).toMatchObject({ status: 'not_started', labels: ['theirs'], priority: 3 });
});

test('one change takes the rest of its call with it, and a withdrawn question comes back', async () => {
  const { ada, agent } = await desk();
  const task = await ada.queue('Work');
  const before = await stateOf(server, ada);
  const decision = await ask(agent, task);
  const asked = await lastChange(ada, 'decision.opened');
  await agent.withdraw_decision({ decision });

  expect((await ada.undo({ change: asked })).undone).toEqual([]);
  await ada.undo({ change: await lastChange(ada, 'decision.withdrawn') });
  expect(refs(await ada.list_decisions())).toEqual([decision]);
  expect((await brief(ada, task)).status).toBe('needs_input');
  const marks = async (client) =>
    (await client.get_activity({ task, actor: 'claude' })).items.map(({ undoable, undone }) =>
      undoable ? 'undoable' : undone && 'undone',
    );
  expect(await marks(ada)).toEqual(['undoable', 'undoable', 'undoable', 'undone', 'undone']);
  expect(await marks(agent)).not.toContain('undoable');
  await ada.undo({ change: asked });
  expect(await stateOf(server, ada)).toEqual(before);
  expect(await marks(ada)).toEqual(Array(5).fill('undone'));
});

test("ticks and joined comments go one by one, and a person's tick stays", async () => {
  const { ada, agent } = await desk();
  const task = await ada.queue('Work', { acceptance_criteria: ['a', 'b'] });
  await agent.check_criterion({ task, criterion: 'all' });
  const ticked = await lastChange(ada, 'task.checked');
  await ada.check_criterion({ task, criterion: 2, evidence: 'Saw it' });
  await agent.comment_on_task({ task, body: 'Kept 🌙' });
  await agent.comment_on_task({ task, body: 'Regretted' });

  await ada.undo({ change: await lastChange(ada, 'task.commented') });
  expect(reasons(await ada.undo({ change: ticked }))).toEqual([
    'T-1: Ticked criterion 2. Ada has changed the criteria since.',
  ]);
  const { acceptance_criteria, thread } = await brief(ada, task);
  expect(acceptance_criteria.map(({ met }) => met)).toEqual([false, true]);
  expect(thread.filter(({ body }) => body).map(({ body }) => body)).toEqual(['Kept 🌙']);
  expect((await ada.search({ query: 'regretted' })).items).toEqual([]);
});

test('a field that a person changed and changed back is still theirs', async () => {
  const { ada, agent } = await desk();
  await ada.add_task({ title: 'Old' });
  await agent.update_task({ task: 'T-1', title: 'New', priority: 2 });
  const change = await lastChange(ada, 'task.updated');
  await ada.update_task({ task: 'T-1', title: 'Other' });
  await ada.update_task({ task: 'T-1', title: 'New' });
  await ada.undo({ change });
  expect(await brief(ada, 'T-1')).toMatchObject({ title: 'New', priority: 0 });
});

test('what a person has built on stays, and no cycle is made', async () => {
  const { ada, agent } = await desk();
  await ada.add_task({ title: 'First' });
  await ada.add_task({ title: 'Second', depends_on: ['T-1'] });
  await agent.start_run();
  await agent.update_task({ task: 'T-2', clear_fields: ['depends_on'] });
  await agent.add_project({ title: 'Found' });
  for (const title of ['Parent', 'Needed', 'Discussed']) await agent.add_task({ title, project: 'Found' });
  await ada.update_task({ task: 'T-1', depends_on: ['T-2', 'T-4'] });
  await ada.add_task({ title: 'Step', parent: 'T-3' });
  await ada.comment_on_task({ task: 'T-5', body: 'Good catch' });
  const before = await stateOf(server, ada);

  expect((await ada.undo({ run: 'R-1' })).skipped.map(({ why }) => why)).toEqual([
    'Ada has worked on the task since.',
    'A task that stays depends on it.',
    'It has subtasks that stay.',
    'The project is in use.',
    expect.stringContaining('T-2 → T-1 → T-2'),
  ]);
  expect(await stateOf(server, ada)).toEqual(before);
});

test('undoing a completion brings back the earlier proof, and holds up what waited', async () => {
  const { ada, agent } = await desk();
  const task = await ada.queue('Work', { agent_ok: true });
  await ada.queue('Later', { depends_on: [task] });
  await agent.complete_task({ task, summary: 'First try' });
  await ada.update_task({ task, status: 'not_started' });
  const before = await stateOf(server, ada);
  await agent.complete_task({ task, summary: 'Second try' });
  await ada.undo({ change: await lastChange(ada, 'task.completed') });
  expect(await stateOf(server, ada)).toEqual(before);
});

test('work that an agent was allowed to queue is taken from the queue again', async () => {
  const { ada, agent } = await desk();
  await ada.set_policy({ key: agent.id, tool: 'delegate', rule: 'allow' });
  await ada.set_policy({ key: agent.id, tool: 'comment_on_task', rule: 'ask' });
  await ada.add_task({ title: 'Loose' });
  const before = await stateOf(server, ada);
  await agent.start_run();
  await agent.add_task({ title: 'More', assignee: 'agent', parent: 'T-1' });
  await agent.update_task({ task: 'T-1', assignee: 'agent' });
  const { task } = await agent.next_task();
  expect((await agent.refused.comment_on_task({ task: task.ref, body: 'Hm' })).code).toBe(
    'approval_required',
  );
  expect((await ada.undo({ run: 'R-1' })).skipped).toEqual([]);
  expect(await stateOf(server, ada)).toEqual(before);
});

test('two undos at once reverse each change once', async () => {
  const { ada, agent } = await desk();
  await agent.start_run();
  await agent.add_task({ title: 'Once' });
  const results = await Promise.all([ada.undo({ run: 'R-1' }), ada.undo({ run: 'R-1' })]);
  expect(results.flatMap(({ undone }) => undone)).toHaveLength(1);
});

test("only a person undoes, only an agent's change, and only one they can see", async () => {
  const { ada, agent } = await desk();
  await ada.add_task({ title: 'Mine' });
  const own = await lastChange(ada, 'task.created');
  await agent.add_task({ title: 'Theirs' });
  const change = await lastChange(ada, 'task.created');
  expect((await agent.refused.undo({ change })).code).toBe('forbidden');
  expect((await ada.refused.undo({ change: own })).message).toContain('only what an agent did');
  expect((await (await ada.member('bob', 'owner')).refused.undo({ change })).code).toBe('not_found');
  for (const input of [{}, { change, run: 'R-1' }, { change: 'T-1' }])
    expect((await ada.refused.undo(input)).code).toBe('validation');
});

test('work that a person accepted keeps the ticks and steps that they accepted it on', async () => {
  const { ada, agent } = await desk();
  const task = await ada.queue('Work', { acceptance_criteria: ['Builds'] });
  await ada.add_task({ title: 'Step', parent: task });
  await agent.start_run();
  await agent.check_criterion({ task, criterion: 1, evidence: 'Ran it' });
  await agent.complete_task({ task: 'T-2' });
  const { decision } = await agent.propose_completion({ task, summary: 'Look' });
  await ada.decide({ decision: decision.ref, choice: 'accept' });

  const result = await ada.undo({ run: 'R-1' });
  expect(result.undone).toEqual([]);
  expect(reasons(result)).toContain(
    'T-1: Ticked criterion 1. It is part of the proof of T-1, which is done.',
  );
  expect((await ada.get_task({ task })).task).toMatchObject({
    status: 'done',
    acceptance_criteria: [{ met: true, evidence: 'Ran it' }],
    steps: [{ status: 'done' }],
  });
});

test.each([
  ['a question', 'decision.opened', (agent, task) => ask(agent, task)],
  [
    'a question that parks nothing',
    'decision.opened',
    (agent, task) => ask(agent, task, { blocking: false }),
  ],
  ['a review', 'task.parked', (agent, task) => agent.propose_completion({ task, summary: 'Done' })],
  [
    'a proposal',
    'task.created',
    (agent) => agent.add_task({ title: 'Idea', project: 'Shop', propose: true }),
  ],
  [
    'a withdrawal',
    'decision.withdrawn',
    async (agent, task) => agent.withdraw_decision({ decision: await ask(agent, task) }),
  ],
])("a member cannot undo %s that is another's to answer", async (_, type, act) => {
  const { ada, agent } = await desk();
  await ada.add_project({ title: 'Shop' });
  await act(agent, await ada.queue('Work', { project: 'Shop' }));
  const status = async () => (await ada.get_decision({ decision: 'D-1' })).decision.status;
  const [before, change] = [await status(), await lastChange(ada, type)];
  const { undone, skipped } = await (await ada.member('bob')).undo({ change });
  expect(undone).toEqual([]);
  expect(skipped[0].why).toBe("D-1 is for its task's owner, or an owner of the workspace.");
  expect(await status()).toBe(before);
  await ada.undo({ change });
  expect(await status()).not.toBe(before);
});

test('an undo that names its preview does no more than that showed', async () => {
  const { ada, agent } = await desk();
  await agent.start_run();
  await agent.add_task({ title: 'First' });
  const { preview } = await ada.undo({ run: 'R-1', dry_run: true });
  await agent.add_task({ title: 'Second' });
  expect((await ada.refused.undo({ run: 'R-1', preview })).code).toBe('conflict');
  expect((await ada.list_tasks()).total).toBe(2);
  const again = await ada.undo({ run: 'R-1', dry_run: true });
  expect((await ada.undo({ run: 'R-1', preview: again.preview })).undone).toHaveLength(2);
});
