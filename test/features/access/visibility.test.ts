import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { OPERATIONS } from '../../../src/app.ts';
import { PROMPTS, RESOURCES } from '../../../src/features/guidance/index.ts';
import { mcpClient } from '../../support/client.ts';
import { useServer } from '../../support/server.ts';
import { ask, QUESTION, refs } from '../../support/work.ts';

const server = useServer();
const outsiders = {};
let ada;

// Ada's private work says SECRET everywhere. T-3 is in a project, and waits for some of it.
beforeAll(async () => {
  ada = await server.workspace();
  const claude = await ada.agent();
  await ada.add_project({ title: 'Shop' });
  await ada.queue('SECRET task', {
    description: 'SECRET',
    labels: ['SECRET'],
    acceptance_criteria: ['SECRET'],
    due: '2020-01-01',
  });
  await ada.queue('SECRET done', { agent_ok: true });
  await ada.queue('Open work', { project: 'Shop', depends_on: ['T-2'] });
  await claude.start_run({ label: 'SECRET' });
  await claude.comment_on_task({ task: 'T-1', body: 'SECRET' });
  await ada.decide({
    decision: await ask(claude, 'T-1', { question: `SECRET ${QUESTION.question}` }),
    note: 'SECRET',
  });
  await ask(claude, 'T-1', { question: 'SECRET?' });
  await ask(claude, undefined, { question: 'SECRET aside?' });
  await claude.complete_task({ task: 'T-2', summary: 'SECRET' });
  await ada.schedule_task({ task: 'T-1', start: '15:00' });
  await ada.add_note({ text: 'SECRET' });
  await ada.set_daily_note({ text: 'SECRET' });
  await ada.add_ritual({ label: 'SECRET' });
  await ada.add_routine({ title: 'SECRET', start: '09:00' });
  await ada.add_frame({ title: 'SECRET', start: '09:00', end: '23:00' });

  const bob = await ada.member('bob', 'owner');
  const eve = await server.workspace();
  const tools = ['work', 'day'];
  Object.assign(outsiders, {
    'another workspace': eve,
    "another workspace's agent": await eve.agent('claude', { tools }),
    'another person': bob,
    "another person's shared agent": await bob.agent('helper', { tools, shared: true }),
    'a project key': await ada.agent('claude', { tools, project: 'Shop' }),
    "a person's project key": await ada.agent('laptop', { person: true, project: 'Shop' }),
  });
});

/** Every row of Ada's workspace, less what mere reading leaves behind: the call log, feed positions and last use. */
async function everything() {
  const tables = await server.sql(`
    select table_name from information_schema.columns
    where table_schema = 'nightdesk' and column_name = 'workspace_id' and table_name not in ('calls', 'counters') order by 1`);
  const rows = tables.map(
    ({ table_name }) =>
      `select (to_jsonb(r) - 'position' - 'last_used_at')::text from ${table_name} r where workspace_id = $1`,
  );
  return server.sql(`${rows.join(' union all ')} order by 1`, [ada.workspaceId]);
}

const NAMES = [
  'another workspace',
  "another workspace's agent",
  'another person',
  "another person's shared agent",
  'a project key',
  "a person's project key",
];
const ARGUMENTS = {
  ...QUESTION,
  title: 'x',
  name: 'x',
  body: 'x',
  plan: 'x',
  summary: 'x',
  reason: 'x',
  criterion: 1,
  key: 'claude',
  query: 'secret',
  choice: 'o1',
  everyone: true,
};

/** Given only where they must be, since elsewhere they would narrow a list. */
const NEEDED = {
  done: true,
  promised_usd: 0,
  share_usd: 1,
  run: 'R-1',
  ids: ['x'],
  tasks: ['T-1', 'T-2'],
  label: 'x',
  text: 'x',
  ritual: 'x',
  goal: 'x',
  project: 'Shop',
  note: crypto.randomUUID(),
};
const neededBy = ({ jsonSchema: { required = [] } }) =>
  Object.fromEntries(Object.entries(NEEDED).filter(([name]) => required.includes(name)));

test.each(NAMES)(
  '%s learns nothing of private work from any operation, and cannot touch it',
  async (name) => {
    const before = await everything();
    for (const operation of OPERATIONS) {
      const takes = (argument) => argument in operation.input;
      const base = Object.fromEntries(Object.entries(ARGUMENTS).filter(([argument]) => takes(argument)));
      const dry = operation.effect === 'reads' ? {} : { dry_run: true };
      const hidden = [
        { task: 'T-1' },
        { decision: 'D-2' },
        { decision: 'D-3' },
        { decisions: ['D-2'] },
        { run: 'R-1' },
        { parent: 'T-1' },
        { depends_on: ['T-1'] },
        { task: 'T-3', depends_on: ['T-1'] },
      ];
      for (const aim of [{}, { task: 'T-3' }, { status: 'all' }, { calls: true }, ...hidden].filter((aim) =>
        Object.keys(aim).every(takes),
      )) {
        const result = await outsiders[name].send(operation.name, {
          ...base,
          ...neededBy(operation),
          ...aim,
          ...dry,
        });
        const call = `${operation.name} ${JSON.stringify(aim)}`;
        expect(JSON.stringify(result), call).not.toContain('SECRET');
        expect(result.error?.code, call).not.toBe('internal');
        if (hidden.includes(aim) && !result.items)
          expect(result.error?.code, call).toMatch(/not_found|forbidden|validation/);
        if (hidden.includes(aim) && result.items) expect(result.items, call).toEqual([]);
      }
    }
    expect(await everything()).toEqual(before);
  },
);

test.each(NAMES.filter((name) => /agent$|^a project/.test(name)))(
  '%s learns nothing from prompts and resources',
  async (name) => {
    const { mcp } = await mcpClient(server.url, outsiders[name].key);
    const uris = RESOURCES.flatMap(({ uri }) =>
      ['T-1', 'T-3'].map((ref) => uri.replace('{ref}', ref).replace('{?since}', '')),
    );
    const results = await Promise.allSettled([
      mcp.listResources(),
      mcp.complete({
        ref: { type: 'ref/prompt', name: 'triage_task' },
        argument: { name: 'task', value: '' },
      }),
      ...uris.map((uri) => mcp.readResource({ uri })),
      ...PROMPTS.map(({ name }) =>
        mcp.getPrompt({ name, arguments: name === 'triage_task' ? { task: 'T-1' } : {} }),
      ),
    ]);
    expect(results.filter(({ status }) => status === 'fulfilled').length).toBeGreaterThan(8);
    expect(JSON.stringify(results.map(({ value }) => value))).not.toMatch(/SECRET|\bT-[12]\b/);
  },
);

/** A paused runner still says that it is alive, and ends its run. */
const RUNNERS_OWN = ['check_in', 'stop_run'];

test.each([
  ['a read key', { scope: 'read' }, () => {}, /forbidden/],
  ['a denied agent', {}, ({ id }) => ada.set_policy({ key: id, tool: '*', rule: 'deny' }), /forbidden/],
  ['a paused agent', {}, () => ada.pause_agents(), /agents_paused|forbidden/, RUNNERS_OWN],
])(
  '%s reads as before, and changes nothing through any operation, resource or prompt',
  async (_, grant, restrict, codes, excepted = []) => {
    const rest = await ada.agent('claude', { tools: ['work', 'day'], ...grant });
    await restrict(rest);
    onTestFinished(() => ada.resume_agents());
    const mcp = await mcpClient(server.url, rest.key);
    const before = await everything();
    for (const operation of OPERATIONS.filter(({ name }) => !excepted.includes(name))) {
      const input = Object.fromEntries(
        Object.entries({ ...ARGUMENTS, task: 'T-3', decision: 'D-2', claim_id: 'x', note: 'x' }).filter(
          ([name]) => name in operation.input,
        ),
      );
      for (const agent of [rest, mcp]) {
        const { error } = await agent.send(operation.name, { ...input, ...neededBy(operation) });
        if (operation.effect !== 'reads' || operation.callers === 'people')
          expect(error?.code, operation.name).toMatch(codes);
        else if (agent === rest) expect(error, operation.name).toBeUndefined();
      }
    }
    for (const { uri } of RESOURCES)
      await mcp.mcp.readResource({ uri: uri.replace('{ref}', 'T-1').replace('{?since}', '') });
    for (const { name, arguments: args } of PROMPTS) {
      await mcp.mcp.getPrompt({
        name,
        arguments: args.some(({ required }) => required) ? { task: 'T-1' } : {},
      });
    }
    expect(await everything()).toEqual(before);
  },
);

test('a task with no project is seen by its assignee and their agents, steps included', async () => {
  const ada = await server.workspace();
  const [bob, cy] = [await ada.member('bob'), await ada.member('cy')];
  await ada.add_task({ title: 'For Bob', assignee: 'BOB@example.com' });
  await ada.add_task({ title: 'A step', parent: 'T-1' });
  await ada.add_task({ title: 'A step of the step', parent: 'T-2' });
  await bob.add_task({ title: "Bob's own step", parent: 'T-3' });
  await ada.add_task({ title: "Ada's part", parent: 'T-2', assignee: 'me' });
  await ada.add_task({ title: 'A step of her part', parent: 'T-5' });
  expect(refs(await (await bob.agent()).list_tasks())).toEqual(['T-4', 'T-3', 'T-2', 'T-1']);
  expect((await bob.complete_task({ task: 'T-4' })).task.status).toBe('done');
  expect(await cy.list_tasks()).toEqual({ items: [], total: 0 });
});

test("a shared agent takes anyone's project tasks, and another agent only its person's", async () => {
  const ada = await server.workspace();
  const bob = await ada.member('bob');
  await bob.add_project({ title: 'Shop' });
  await bob.queue('Private');
  await bob.queue('Shared', { project: 'shop' });
  const own = await ada.agent('own');
  expect((await own.next_task()).task).toBeNull();
  expect((await own.refused.claim_task({ task: 'T-2' })).code).toBe('forbidden');
  const shared = await ada.agent('pool', { shared: true });
  expect((await shared.next_task()).task.title).toBe('Shared');
  expect((await shared.next_task()).task).toBeNull();

  const decision = await ask(shared, 'T-2');
  expect(refs(await bob.list_decisions())).toEqual([decision]);
  expect((await (await ada.member('cy')).refused.decide({ decision, choice: 'o1' })).code).toBe('forbidden');
  expect((await ada.decide({ decision, choice: 'o1' })).decision.answer.by).toBe('Ada');
});

test('a project key adds to its project, and cannot name another or leave its own', async () => {
  const key = outsiders['a project key'];
  await ada.add_project({ title: 'SECRET project' });
  const { task } = await key.add_task({ title: 'Mine' });
  expect(task.project).toBe('Shop');
  expect(await key.refused.add_task({ title: 'x', project: 'secret project' })).toMatchObject({
    code: 'not_found',
    details: { nearest: ['Shop'] },
  });
  expect((await key.refused.update_task({ task: task.ref, clear_fields: ['project'] })).code).toBe(
    'forbidden',
  );
});
