import { describe, expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';
import { ask, brief, QUESTION, refs, times, untilWaiting } from '../../support/work.ts';

const server = useServer();

async function scene(fields) {
  const ada = await server.workspace();
  return { ada, agent: await ada.agent(), task: await ada.queue('Add a cache', fields) };
}

describe('a question', () => {
  test.each([
    [
      { choice: 'o2', note: 'Keep it small' },
      { choice: 'o2', label: 'Redis', note: 'Keep it small' },
    ],
    [{ choice: 'Recommended' }, { choice: 'o1', label: 'Postgres' }],
    [{ choice: 'redis' }, { choice: 'o2', label: 'Redis' }],
    [{ note: 'Neither' }, { note: 'Neither' }],
  ])('answered with %j is back in the queue with its answer', async (given, answer) => {
    const { ada, agent, task } = await scene();
    const decision = await ask(agent, task);
    expect((await ada.decide({ decision, ...given })).task).toEqual({ ref: task, status: 'in_progress' });
    expect((await agent.list_open_decisions()).answered).toMatchObject([{ ref: decision, task, answer }]);
    expect((await agent.get_digest()).handed_back).toMatchObject([{ ref: task }]);
    expect((await agent.next_task()).task.decisions).toMatchObject([
      { question: QUESTION.question, answer: { ...answer, by: 'Ada' } },
    ]);
    expect(await agent.list_open_decisions()).toMatchObject({ open: [], answered: [] });
  });

  test('and its return to the queue are one transaction', async () => {
    const { ada, agent, task } = await scene();
    const decision = await ask(agent, task);
    await server.sql(
      `alter table tasks add constraint fault check (handed_back_id is null or workspace_id <> ${ada.workspaceId})`,
    );
    server.app.log.level = 'silent';
    expect((await ada.refused.decide({ decision, choice: 'o1' })).code).toBe('internal');
    server.app.log.level = 'error';
    await server.sql('alter table tasks drop constraint fault');
    expect(await brief(ada, task)).toMatchObject({ status: 'needs_input', decisions: [{ status: 'open' }] });
  });

  test('takes the first answer, and tells the others who chose what', async () => {
    const { ada, agent, task } = await scene();
    const decision = await ask(agent, task);
    const results = await times(10, (index) =>
      ada.send('decide', { decision, choice: `o${(index % 2) + 1}` }),
    );
    const [winner, ...others] = results.toSorted((a, b) => Number('error' in a) - Number('error' in b));
    const message = expect.stringContaining(`Ada already answered D-1: ${winner.decision.answer.label}`);
    for (const other of others) expect(other.error).toMatchObject({ code: 'conflict', message });
  });

  test('must carry a recommendation that one click can take', async () => {
    const { ada, agent, task } = await scene();
    const faults = [
      { recommendation: 'MySQL' },
      { reasoning: '' },
      { options: ['Postgres'] },
      { options: ['Postgres', 'postgres'] },
    ];
    for (const fault of faults)
      expect((await agent.refused.ask_decision({ task, ...QUESTION, ...fault })).code).toBe('validation');
    const decision = await ask(agent, task, { options: undefined, recommendation: 'Go ahead' });
    for (const fault of [{}, { choice: 'o1' }, { choice: 'approve' }]) {
      expect((await ada.refused.decide({ decision, ...fault })).details.choices).toEqual(['recommended']);
    }
    expect((await ada.decide({ decision, choice: 'recommended' })).decision.answer.label).toBe('Go ahead');
  });

  test('asked again is the same decision, and another is a conflict', async () => {
    const { agent, task } = await scene();
    expect(await times(5, () => ask(agent, task, { recommendation: 'o2' }))).toEqual(Array(5).fill('D-1'));
    expect((await agent.refused.ask_decision({ task, ...QUESTION, question: 'Why?' })).code).toBe('conflict');
    expect((await agent.get_decision({ decision: 1 })).decision).toMatchObject({
      recommended: 'o2',
      recommendation: 'Redis',
    });
  });

  test('that blocks never expires unless asked to; one that parks nothing expires after a day', async () => {
    const { ada, agent, task } = await scene();
    const timed = await ada.queue('Timed');
    const all = [
      await ask(agent, task),
      await ask(agent, timed, { expires_in_minutes: 60 }),
      await ask(agent, undefined),
    ];
    await server.sql(
      `update decisions set expires_at = expires_at - interval '1 day' where workspace_id = $1`,
      [ada.workspaceId],
    );
    await server.sweep();
    const statuses = await Promise.all(
      all.map(async (decision) => (await agent.get_decision({ decision })).decision.status),
    );
    expect(statuses).toEqual(['open', 'expired', 'expired']);
    expect((await agent.next_task()).task).toMatchObject({
      ref: timed,
      next: expect.stringContaining('D-2 expired'),
    });
  });

  test('that does not block leaves the task alone, and wakes get_decision', async () => {
    const { ada, agent, task } = await scene();
    const decision = await ask(agent, task, { blocking: false });
    expect(await brief(ada, task)).toMatchObject({ status: 'not_started', ready: true });
    const waiting = agent.get_decision({ decision, wait_seconds: 50 });
    await untilWaiting(server);
    await ada.decide({ decision, choice: 'o1' });
    expect((await waiting).decision.answer.choice).toBe('o1');
    expect((await agent.list_open_decisions()).answered).toMatchObject([{ ref: decision }]);
  });

  test('can be remembered for its project, edited and dropped, and is offered as similar', async () => {
    const ada = await server.workspace();
    const agent = await ada.agent();
    await ada.add_project({ title: 'Shop' });
    const [first, second, outside] = [
      await ada.queue('A', { project: 'Shop' }),
      await ada.queue('B', { project: 'Shop' }),
      await ada.queue('C'),
    ];
    await ada.decide({ decision: await ask(agent, first), choice: 'o2', remember: true });
    expect((await brief(agent, second)).standing_answers).toEqual([
      { question: QUESTION.question, answer: 'Redis', by: 'Ada' },
    ]);
    expect(await brief(agent, outside)).not.toHaveProperty('standing_answers');

    const asked = await agent.ask_decision({
      task: second,
      ...QUESTION,
      question: 'What database do we use for the session cache?',
    });
    expect(asked).toMatchObject({ decision: { status: 'open' }, similar: [{ ref: 'D-1', answer: 'Redis' }] });
    expect(
      await agent.ask_decision({ ...QUESTION, question: 'Should the logo be blue?' }),
    ).not.toHaveProperty('similar');
    expect((await agent.withdraw_decision({ decision: asked.decision.ref })).task.status).toBe('in_progress');

    const [{ id }] = (await ada.list_standing_answers()).items;
    await ada.update_standing_answer({ id, answer: 'Valkey' });
    expect((await brief(agent, second)).standing_answers[0].answer).toBe('Valkey');
    await ada.delete_standing_answer({ id });
    expect(await brief(agent, second)).not.toHaveProperty('standing_answers');
  });
});

test('a plan is revised, then approved, and its steps become subtasks', async () => {
  const { ada, agent, task } = await scene();
  const propose = async (plan, steps) => (await agent.propose_plan({ task, plan, steps })).decision.ref;
  const first = await propose('Cache everything', ['All of it']);
  expect((await ada.refused.decide({ decision: first, choice: 'revise' })).message).toContain('needs a note');
  expect((await ada.decide({ decision: first, choice: 'revise', note: 'Only prices' })).task.status).toBe(
    'not_started',
  );
  expect((await agent.next_task()).task).toMatchObject({
    decisions: [{ plan: 'Cache everything', answer: { note: 'Only prices' } }],
    next: expect.stringContaining('propose_plan'),
  });

  await ada.decide({
    decision: await propose('Cache prices', ['Measure', '[Build](http://x)', 'Tune']),
    choice: 'approve',
  });
  await agent.complete_task({ task: 'T-2' });
  const { markdown, progress } = await agent.render_plan({ task });
  expect(progress).toEqual({ done: 1, total: 3 });
  expect(markdown).toContain('- [x] Measure\n- [ ] \\[Build\\](http://x)');
  expect(markdown).toContain(`[Open in Nightdesk](${server.url}/t/T-1)`);

  await ada.decide({ decision: await propose('Buy one', ['Measure', 'Tune', 'Buy']), choice: 'approve' });
  const { steps } = await brief(agent, task);
  expect(steps.map(({ status }) => status)).toEqual(['done', 'not_started', 'not_started', 'cancelled']);
});

test('a completion shows what is unmet first, is sent back, then accepted', async () => {
  const { ada, agent, task } = await scene({ acceptance_criteria: ['It is fast'] });
  const first = await agent.propose_completion({
    task,
    summary: 'Mostly',
    checks: [{ name: 'bench', passed: false }],
  });
  const [shown] = (await ada.list_decisions()).items;
  expect(shown.unmet).toEqual(['Check failed: bench', 'Criterion 1 is not met: It is fast']);
  expect((await ada.refused.decide_many({ decisions: [shown.ref], choice: 'accept' })).code).toBe(
    'precondition_failed',
  );
  await ada.decide({ decision: first.decision.ref, choice: 'Send back', note: 'Make it fast' });
  const again = (await agent.next_task()).task;
  expect(again).toMatchObject({ decisions: [{ summary: 'Mostly', answer: { note: 'Make it fast' } }] });
  expect(again).not.toHaveProperty('proof');

  const aside = await ask(agent, task, { blocking: false });
  await ada.decide({
    decision: (await agent.propose_completion({ task, summary: 'Fast' })).decision.ref,
    choice: 'accept',
  });
  expect(await brief(ada, task)).toMatchObject({
    status: 'done',
    proof: { summary: 'Fast', by_agent: true },
  });
  expect((await agent.get_decision({ decision: aside })).decision.status).toBe('withdrawn');
});

test('proposals are accepted, merged or rejected, all or none', async () => {
  const { ada, agent, task } = await scene({ description: 'Original', labels: ['a'] });
  for (const title of ['Keep', 'Same thing', 'No']) {
    await agent.add_task({
      title,
      assignee: 'agent',
      description: `About ${title}`,
      labels: ['b'],
      references: ['x.ts'],
    });
  }
  const decisions = [
    'D-1',
    { decision: 'D-2', choice: 'merge', into: task },
    { decision: 'D-3', choice: 'reject' },
  ];
  expect((await ada.refused.decide_many({ decisions: [...decisions, 'D-9'], choice: 'accept' })).code).toBe(
    'not_found',
  );
  expect((await ada.list_decisions()).total).toBe(3);
  await ada.decide_many({ decisions, choice: 'accept' });
  expect(refs(await agent.list_tasks({ ready: true }))).toEqual([task, 'T-2']);
  expect(refs(await ada.list_tasks({ trash: true }))).toEqual(['T-4', 'T-3']);
  expect(await brief(ada, task)).toMatchObject({
    labels: ['a', 'b'],
    references: ['x.ts'],
    description: expect.stringMatching(/^Original.*About Same thing$/s),
  });
  expect((await ada.restore_task({ task: 'T-4' })).task.status).toBe('proposed');
});

test('an agent has 100 proposals and non-blocking questions open at most', async () => {
  const { agent, task } = await scene();
  const results = await times(104, (index) =>
    index % 2
      ? agent.send('add_task', { title: 'Idea', propose: true })
      : agent.send('ask_decision', { ...QUESTION, question: `Q${index}` }),
  );
  expect(results.filter(({ error }) => error).map(({ error }) => error.code)).toEqual(
    Array(4).fill('precondition_failed'),
  );
  expect(await ask(agent, task)).toBe('D-101');
});

test('the inbox is ordered by what each decision holds up, then priority, then age', async () => {
  const { ada, agent, task: plain } = await scene();
  const [urgent, hub, young] = [
    await ada.queue('Urgent', { priority: 3 }),
    await ada.queue('Hub'),
    await ada.queue('Young'),
  ];
  await ada.queue('Far', { depends_on: [await ada.queue('Near', { depends_on: [hub] })] });
  for (const task of [undefined, plain, urgent, hub, young]) await ask(agent, task);
  const first = await ada.list_decisions({ limit: 2 });
  const items = [...first.items, ...(await ada.list_decisions({ cursor: first.next_cursor })).items];
  expect(items.map(({ task, holds_up }) => [task, holds_up])).toEqual([
    [hub, 3],
    [urgent, 1],
    [plain, 1],
    [young, 1],
    [undefined, 0],
  ]);
});

test("the steps of a second plan are in that plan's order", async () => {
  const { ada, agent, task } = await scene();
  const second = ['Back up', 'Verify', 'Migrate on a copy', 'Delete'];
  for (const steps of [['Back up', 'Migrate', 'Delete'], second]) {
    const { decision } = await agent.propose_plan({ task, plan: 'Move the data', steps });
    await ada.decide({ decision: decision.ref, choice: 'approve' });
  }
  const titles = (steps) => steps.map(({ title }) => title);
  expect(titles((await brief(agent, task)).steps)).toEqual([...second, 'Migrate']);
  expect(titles((await agent.render_plan({ task })).steps)).toEqual(second);
  const { decision } = await agent.propose_completion({ task, summary: 'Begun' });
  expect(decision.unmet.map((line) => line.split(': ')[1])).toEqual(second);
});
