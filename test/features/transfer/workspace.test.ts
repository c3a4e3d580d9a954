import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { keptTables } from '../../../src/features/transfer/workspace/schema.ts';
import { KEPT, LEFT_OUT } from '../../../src/features/transfer/workspace/tables.ts';
import { post } from '../../support/client.ts';
import { perform, randomStep, seededWorkspace } from '../../support/random-work.ts';
import { useServer } from '../../support/server.ts';
import { ask, brief, refs } from '../../support/work.ts';
import { GOOGLE } from '../planner/calendars/files.ts';

const server = useServer();

const exported = async ({ key }) => (await post(`${server.url}/api/v1/export_workspace`, key, {})).text();
const asFile = (json) => ({
  files: [{ path: 'nightdesk.json', text: typeof json === 'string' ? json : JSON.stringify(json) }],
});
const elsewhere = () => server.workspace({ timezone: 'Europe/Paris' });

test('each table is kept in the export, or left out for a reason', async () => {
  const tables = await server.sql(`select tablename from pg_tables where schemaname = 'nightdesk'`);
  expect(
    [...Object.keys(KEPT), ...Object.keys(LEFT_OUT)].sort(),
    'See src/features/transfer/workspace/tables.ts',
  ).toEqual(tables.map(({ tablename }) => tablename).sort());
});

test('no kept column looks like a secret, each JSON column has a shape, and a table follows those that it hangs on', async () => {
  const tables = await server.app.database.session(keptTables);
  const faults = tables.flatMap((table, place) =>
    table.columns
      .filter(
        ({ name, type, required, refers }) =>
          /hash|secret|password|token$|url$/.test(name) ||
          (type.startsWith('json') && !table.shape?.[name]) ||
          (required && tables.findIndex((other) => other.name === refers) >= place),
      )
      .map(({ name }) => `${table.name}.${name}`),
  );
  expect(faults).toEqual([]);
});

/** A workspace in which each kept table has rows. */
async function livedIn() {
  const ada = await elsewhere();
  const [agent, bob] = [await ada.agent(), await ada.member('bob')];
  await ada.update_settings({ night_budget: { max_tasks: null }, timezone: 'Asia/Tokyo' });
  await ada.add_area({ title: 'Work' });
  await ada.add_goal({
    title: 'Launch',
    area: 'Work',
    assignees: ['me'],
    color: 'teal',
    target_date: '2031-01-01',
  });
  await ada.add_project({ title: 'Shop', goal: 'Launch' });
  await ada.queue('Zebra', {
    project: 'Shop',
    acceptance_criteria: ['One'],
    due: '2031-03-04',
    labels: ['a'],
  });
  await ada.queue('Second', { depends_on: [1] });
  await ada.queue('Third');
  await ada.add_calendar({ name: 'Work', ics: GOOGLE });
  await ada.add_task({ title: 'Gone', source: 'mail:1' });
  await bob.add_task({ title: 'SECRET' });
  await bob.add_task({ title: "Bob's", project: 'Shop', depends_on: [5], owner: 'Ada' });
  await bob.comment_on_task({ task: 1, body: 'Giraffe' });
  await agent.start_run();
  await ada.decide({ decision: await ask(agent, 'T-1'), choice: 'o2', remember: true });
  await agent.propose_completion({ task: 1, summary: 'Did it', checks: [{ name: 'tests', passed: true }] });
  await ask(agent, 'T-3');
  await agent.end_run({ cost_usd: 1.25 });
  await ada.schedule_task({ task: 3, date: 'yesterday' });
  await ada.schedule_task({ task: 3, start: 'today 09:00' });
  await ada.add_routine({ title: 'Lunch', days: 'weekdays', start: '12:00', end: '13:00' });
  await ada.add_frame({ title: 'Deep', start: '09:00', end: '12:00', tag_affinity: ['a'] });
  await ada.add_ritual({ label: 'Walk' });
  await ada.check_ritual({ ritual: 'Walk', done: true, date: 'yesterday' });
  await ada.add_note({ text: 'A giraffe passed' });
  await ada.set_daily_note({ text: 'Quiet' });
  await bob.add_note({ text: 'SECRET' });
  await ada.delete_task({ task: 4 });
  await server.sql(`update tasks set deleted_at = deleted_at - interval '31 days' where workspace_id = $1`, [
    ada.workspaceId,
  ]);
  await server.sweep();
  return { ada, bob, agent };
}

test('a workspace arrives whole, and the work goes on there', async () => {
  const { ada } = await livedIn();
  const text = await exported(ada);
  expect(Object.entries(JSON.parse(text).tables).filter(([, rows]) => rows.length === 0)).toEqual([]);
  const there = await elsewhere();
  expect(await there.import_tasks(asFile(text))).toMatchObject({
    created: 4,
    decisions: 3,
    runs: 1,
    warnings: [],
  });
  expect(await exported(there)).toBe(text);

  const marked = async (client, operation, input) =>
    JSON.stringify(await client[operation](input))
      .replaceAll(' (imported)', '')
      .replace(/"id":"[\w-]{36}"/g, '');
  for (const [operation, input] of [
    ['get_task', { task: 1 }],
    ['get_run', { run: 1 }],
    ['list_decisions'],
    ['list_standing_answers'],
    ['list_notes'],
    ['list_rituals'],
    ['list_frames'],
    ['get_stats'],
    ['get_goal_progress'],
    ['search', { query: 'giraffe' }],
    ['search', { query: 'cache' }],
  ])
    expect(await marked(there, operation, input)).toBe(await marked(ada, operation, input));
  await there.decide({ decision: 'D-2', choice: 'accept' });
  expect((await (await there.agent()).next_task()).task.ref).toBe('T-2');
  expect((await there.add_task({ title: 'Again', source: 'mail:1' })).existing).toBe(true);
  expect((await there.add_task({ title: 'New' })).task.ref).toBe('T-7');
});

/** Imports into a new workspace, where a second import adds nothing, and exports that. */
async function carriedOver(text) {
  const there = await elsewhere();
  await there.import_tasks(asFile(text));
  const again = await exported(there);
  expect(await there.import_tasks(asFile(text))).toMatchObject({ created: 0 });
  expect(await exported(there)).toBe(again);
  return again;
}

async function forAnyWork(numRuns, check) {
  const title = fc.string({ unit: 'binary', minLength: 1 }).map((text) => `x${text.replaceAll('\0', '')}`);
  const steps = fc.array(randomStep, { minLength: 30, maxLength: 50 });
  const property = fc.property(steps, title, async (steps, title) => {
    const actors = await seededWorkspace(server, { timezone: 'Europe/Paris' });
    await actors.ada.add_task({ title, description: title, project: 'Shop' });
    await check(actors, steps);
  });
  await fc.assert(property, { numRuns: Number(process.env.RUNS ?? numRuns), endOnFailure: true });
}

test("any person's workspace, exported and imported, gives the same export", { timeout: 600_000 }, () =>
  forAnyWork(5, async (actors, steps) => {
    for (const step of steps.filter((step) => !JSON.stringify(step).includes('bob')))
      await perform(server, actors, step);
    const text = await exported(actors.ada);
    expect(await carriedOver(text)).toBe(text);
    await actors.ada.import_tasks(asFile(text));
    expect(await exported(actors.ada)).toBe(text);
  }),
);

test(
  "in a member's export of any shared workspace, only who holds the work changes",
  { timeout: 600_000 },
  () =>
    forAnyWork(2, async (actors, steps) => {
      for (const step of steps) await perform(server, actors, step);
      const text = await exported(actors.bob);
      const again = await carriedOver(text);
      const lessHolders = (json) => {
        const holding = /^(actors|events|version|updated_at|(owner|assignee|person|author|agent)_id|\w+_by)$/;
        return JSON.parse(json, (name, value) => (holding.test(name) ? undefined : value));
      };
      expect(lessHolders(again)).toEqual(lessHolders(text));
      expect(await carriedOver(again)).toBe(again);
    }),
);

test("someone else's task and question become the importer's, and the history says whose they were", async () => {
  const { bob } = await livedIn();
  const there = await elsewhere();
  expect((await there.import_tasks(asFile(await exported(bob)))).warnings).toEqual([
    'Ada (imported) has no account here, so their tasks (2) and open decisions (1) are now yours.',
  ]);
  expect(refs(await there.list_decisions())).toEqual(['D-2']);
  await there.decide({ decision: 'D-2', choice: 'send_back', note: 'Again' });
  expect((await (await there.agent()).next_task()).task.ref).toBe('T-1');
  expect((await brief(there, 1)).thread).toContainEqual(
    expect.objectContaining({ type: 'task.inherited', data: { name: 'Ada (imported)' } }),
  );
});

test("an export holds no secret, and nothing of another person's alone", async () => {
  const { ada, bob, agent } = await livedIn();
  const { secret } = await ada.create_webhook({ url: 'https://example.com/hook' });
  const hashes = await server.sql('select hash from keys where workspace_id = $1', [ada.workspaceId]);
  const text = await exported(ada);
  for (const hidden of ['SECRET', secret, 'example.com', ...hashes.map(({ hash }) => hash)])
    expect(text).not.toContain(hidden);
  const { tables } = JSON.parse(await exported(bob));
  expect([tables.tasks.map(({ title }) => title), tables.runs, tables.tallies]).toEqual([
    ['Zebra', 'SECRET', "Bob's"],
    [],
    [],
  ]);
  expect((await agent.refused.export_workspace()).code).toBe('forbidden');
});

test('a later export adds what is new, beside tasks that were here, and says that refs moved', async () => {
  const ada = await elsewhere();
  await ada.queue('One');
  const there = await elsewhere();
  await there.import_tasks(asFile(await exported(ada)));
  await there.add_task({ title: 'Made here' });
  await ada.queue('Two', { depends_on: [1] });
  await ada.add_task({ title: 'Three' });
  expect(
    await there.import_tasks({ ...asFile(await exported(ada)), project: 'New', assign: 'agent' }),
  ).toMatchObject({
    created: 2,
    skipped: 1,
    first: 'T-3',
    warnings: [expect.stringContaining('1 higher')],
  });
  expect(await brief(there, 3)).toMatchObject({ title: 'Two', project: 'New' });
  expect(refs(await there.list_tasks({ ready: true }))).toEqual(['T-1', 'T-4']);
});

test('a file speaks for nobody who is here, and cannot touch what is here', async () => {
  const { ada, bob } = await livedIn();
  const file = JSON.parse(await exported(bob));
  const { actors, tasks, comments, decisions } = file.tables;
  const [owner, you] = [actors.find(({ name }) => name === 'Ada').id, 1];
  const before = await brief(ada, 1);
  Object.assign(tasks[0], { agent_ok: true, title: 'Changed' });
  Object.assign(decisions[1], {
    status: 'answered',
    choice: 'accept',
    closed_by: owner,
    closed_at: decisions[1].created_at,
  });
  tasks.push({
    number: 9,
    title: 'Forged',
    status: 'not_started',
    project_id: 1,
    owner_id: owner,
    created_by: owner,
  });
  for (const task_id of [1, 9])
    comments.push(
      { task_id, author_id: owner, body: 'I approve' },
      { task_id, author_id: you, author_name: 'Ada', body: 'So do I' },
    );
  const { first } = await bob.import_tasks(asFile(file));

  expect(await brief(ada, 1)).toEqual(before);
  const forged = await brief(ada, first);
  expect([forged.owner, ...forged.thread.map(({ by }) => by)]).toEqual([
    'bob',
    'Ada (imported)',
    'Ada (imported)',
    'bob',
    'bob',
  ]);
  expect((await ada.list_people()).items.map(({ name }) => name).sort()).toEqual(['Ada', 'bob']);
});

test("a permission in an edited export restores nobody else's key", async () => {
  const [ada, bob] = [await elsewhere(), await elsewhere()];
  const agent = await ada.agent();
  await agent.ask_decision({ question: 'Why?', recommendation: 'So', reasoning: 'So' });
  await server.sql('update keys set writes_disabled_at = now() where id = $1', [agent.id]);
  const file = JSON.parse(await exported(ada));
  const content = { tool: 'restore_key', arguments: { id: agent.id } };
  Object.assign(file.tables.decisions[0], { kind: 'permission', content });
  await bob.import_tasks(asFile(file));
  await bob.decide({ decision: 1, choice: 'allow' });
  expect((await agent.refused.add_task({ title: 'No' })).code).toBe('writes_disabled');
});

test('an imported permission allows nothing, and imported history cannot be undone', async () => {
  const ada = await elsewhere();
  const askFirst = async (person) => {
    const agent = await person.agent();
    await person.set_policy({ key: agent.id, tool: 'add_task', rule: 'ask' });
    return agent;
  };
  const agent = await askFirst(ada);
  await ada.decide({
    decision: (await agent.refused.add_task({ title: 'Pay' })).details.decision,
    choice: 'allow',
  });
  await agent.comment_on_task({ task: await ada.queue('One'), body: 'Mine' });
  const there = await elsewhere();
  await there.import_tasks(asFile(await exported(ada)));
  expect((await (await askFirst(there)).refused.add_task({ title: 'Pay' })).code).toBe('approval_required');
  const { id } = (await there.get_activity({ task: 1 })).items.at(-1);
  expect((await there.refused.undo({ change: id })).message).toContain('made here');
});

test('a changed or damaged file is refused with the cause, and leaves nothing', async () => {
  const text = await exported((await livedIn()).ada);
  const there = await elsewhere();
  const empty = await exported(there);
  const set = (table, row, fields) => (file) => Object.assign(file.tables[table][row], fields);
  const bobIn = (file) => file.tables.actors.find(({ name }) => name === 'bob').id;
  for (const [change, cause] of [
    [(file) => Object.assign(file, { nightdesk: 99 }), 'format version 99'],
    [(file) => Object.assign(file.tables, { keys: [{}] }), 'no place for'],
    [(file) => Object.assign(file.numbers, { task: 2e9 }), 'numbers would go past'],
    [(file) => Object.assign(file.settings, { timezone: 'Mars' }), 'timezone'],
    [set('tasks', 0, { workspace_id: 1 }), 'workspace_id'],
    [set('tasks', 0, { criteria: 5 }), 'tasks, row 1, criteria'],
    [set('tasks', 0, { created_at: 'infinity' }), 'created_at'],
    [set('tasks', 0, { title: 'a\0' }), 'changed or damaged'],
    [set('tasks', 0, { status: 'not_started' }), 'agrees with its open decision'],
    [set('tasks', 1, { guarded: false }), 'is guarded'],
    [set('tasks', 1, { number: 1 }), 'changed or damaged'],
    [set('tasks', 1, { parent_id: 2 }), 'cycle'],
    [set('tasks', 1, { parent_id: 77 }), 'no such row'],
    [(file) => file.tables.dependencies.push({ task_id: 1, depends_on_id: 2 }), 'cycle'],
    [(file) => set('tasks', 1, { owner_id: bobIn(file) })(file), "someone else's alone"],
    [set('decisions', 0, { content: {} }), 'does not fit'],
    [set('decisions', 0, { call_hash: 'x' }), 'call_hash'],
    [set('events', 0, { before: { title: 'x' } }), 'before'],
    [set('events', 0, { type: 'workspace.paused' }), "someone else's alone"],
    [set('actors', 0, { role: 'owner' }), 'role'],
  ]) {
    const file = JSON.parse(text);
    change(file);
    expect((await there.refused.import_tasks(asFile(file))).message).toContain(cause);
  }
  expect((await there.refused.import_tasks(asFile(text.slice(0, -200)))).message).toContain('ends too soon');
  expect(await exported(there)).toBe(empty);
});

test('the night budget arrives cap by cap, and a setting that stands here is named', async () => {
  const [ada, eve] = [await server.workspace(), await server.workspace()];
  await ada.update_settings({ night_budget: { max_tasks: 12, max_cost_usd: 7, max_minutes: 60 } });
  const { night_budget } = (await eve.get_settings()).settings;
  await eve.update_settings({ morning_brief: '09:00', night_budget: { ...night_budget, max_minutes: 90 } });
  const files = [{ path: 'nightdesk.json', text: JSON.stringify(await ada.export_workspace()) }];
  expect((await eve.import_tasks({ files })).warnings).toEqual([
    'Your setting max_minutes stays 90. The export has 60.',
  ]);
  expect((await eve.get_settings()).settings).toMatchObject({
    morning_brief: '09:00',
    night_budget: { max_tasks: 12, max_cost_usd: 7, max_minutes: 90 },
  });
});
