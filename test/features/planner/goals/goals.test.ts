import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openingOf, withOpening } from '../../../../src/features/planner/vault/opening.ts';
import { holdLock, untilBlocked } from '../../../support/locks.ts';
import { useServer } from '../../../support/server.ts';

const outside = mkdtempSync(join(tmpdir(), 'nightdesk-vault-'));
const vault = join(outside, 'My vault');
mkdirSync(vault);
afterAll(() => rmSync(outside, { recursive: true }));
const server = useServer({ env: { NIGHTDESK_VAULT: vault, NIGHTDESK_VAULT_PERSON: 'Writer@example.com' } });
const tools = ['work', 'day'];

test('progress is weighted by duration, and unknown where there is nothing to measure', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent('claude', { tools });
  await ada.member('bob');
  await ada.add_area({ title: 'Work' });
  await agent.add_goal({ title: 'Launch', area: 'work', color: 'Teal', assignees: ['bob', 'Ada'] });
  await agent.add_goal({ title: 'Dream' });
  expect((await agent.add_project({ title: 'Shop', goal: 'launch' })).project).toMatchObject({
    goal: 'Launch',
    color: 'teal',
    assignees: ['Ada', 'bob'],
    by_agent: true,
  });
  await agent.add_project({ title: 'Docs', goal: 'Launch', color: 'red' });
  await agent.add_project({ title: 'Garden' });
  for (const [project, duration_minutes] of [['Shop', 90], ['Shop'], ['Docs', 120], ['Shop', 600]])
    await ada.add_task({ title: 'x', project, duration_minutes });
  await ada.add_task({ title: 'A step', parent: 2 });
  await ada.set_task_done({ task: 1, done: true });
  await ada.update_task({ task: 4, status: 'cancelled' });
  expect(await agent.get_goal_progress({ window: '7d' })).toMatchObject({
    areas: [{ title: 'Work' }],
    goals: [
      {
        title: 'Launch',
        area: 'Work',
        progress: 38,
        tasks: 3,
        done_lately: 1,
        projects: [{ progress: 75 }, { progress: 0 }],
      },
      { title: 'Dream', progress: null, projects: [] },
    ],
    standalone_projects: [{ title: 'Garden', progress: null }],
  });
  await ada.update_area({ area: 'Work', title: 'Job' });
  await ada.delete_area({ area: 'job' });
  expect((await agent.get_goal_progress({ goal: 'launch' })).goals).toMatchObject([{ title: 'Launch' }]);
});

test('dates keep their order, completing needs the children complete, and only people archive', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent('claude', { tools });
  await ada.add_goal({ title: 'Launch', start_date: '2031-03-01' });
  await ada.add_project({ title: 'Shop', goal: 'Launch' });
  await ada.add_task({ title: 'x', project: 'Shop' });
  const refusals = [
    await agent.refused.update_goal({ goal: 'Launch', target_date: '2031-02-28' }),
    await agent.refused.add_project({ title: 'x', start_date: '2031-03-01', target_date: '2030-01-01' }),
    await agent.refused.add_goal({ title: ' launch' }),
    await agent.refused.add_project({ title: 'x', goal: 'Lunch' }),
    await ada.refused.update_goal({ goal: 'Launch', status: 'completed' }),
    await ada.refused.update_project({ project: 'Shop', status: 'completed' }),
    await agent.refused.update_project({ project: 'Shop', status: 'archived' }),
    await agent.refused.update_project({ project: 'Shop', build_on_review: true }),
  ];
  expect(refusals.map(({ code }) => code)).toEqual([
    'validation',
    'validation',
    'conflict',
    'not_found',
    'precondition_failed',
    'precondition_failed',
    'forbidden',
    'forbidden',
  ]);
  await ada.set_task_done({ task: 1, done: true });
  await agent.update_project({ project: 'Shop', status: 'completed' });
  await agent.update_goal({ goal: 'Launch', status: 'completed' });
  expect(await ada.get_goal_progress()).toEqual({ areas: [], goals: [], standalone_projects: [] });
  await ada.update_goal({ goal: 'Launch', status: 'archived' });
  expect((await agent.refused.update_goal({ goal: 'Launch', status: 'active' })).code).toBe('forbidden');
  expect((await ada.get_goal_progress({ window: 'all' })).goals).toMatchObject([
    { status: 'archived', progress: 100 },
  ]);
});

test("undo takes back an agent's goals and edits, but not over what a colleague has changed since", async () => {
  const ada = await server.workspace();
  const [agent, bob] = [await ada.agent('claude', { tools }), await ada.member('bob')];
  await ada.add_goal({ title: 'Launch', assignees: ['me'] });
  await ada.add_project({ title: 'Shop' });
  const { run } = await agent.start_run();
  await agent.add_goal({ title: 'Extra' });
  await agent.add_project({ title: 'Side', goal: 'Extra' });
  await agent.update_project({ project: 'Side', description: 'Mine' });
  await agent.update_goal({ goal: 'Launch', title: 'Lift-off', clear_fields: 'assignees' });
  await agent.update_project({ project: 'Shop', description: "The agent's" });
  await bob.update_project({ project: 'Shop', description: "Bob's" });
  expect((await ada.undo({ run: run.ref })).skipped).toMatchObject([
    { why: 'The project has been changed since.' },
  ]);
  expect(await ada.get_goal_progress()).toMatchObject({
    goals: [{ title: 'Launch', assignees: ['Ada'] }],
    standalone_projects: [{ title: 'Shop', description: "Bob's" }],
  });
});

test('whatever a note is like, a new opening section reads back, and every other byte stays', async () => {
  const line = fc.constantFrom('Words', 'Café 語', '', '- item', '#tag', '```\n# no heading\n```', '---');
  const section = fc.array(line, { maxLength: 5 }).map((lines) => ['First', ...lines, 'Last'].join('\n'));
  const note = fc.record({
    head: fc.constantFrom(
      '',
      '\ufeff',
      '---\ntags: [a]\n# comment\n---\n',
      '# Title\n\n',
      '\ufeff---\n---\n\n# Title\n',
    ),
    old: section,
    tail: fc.constantFrom('', '\n', '\n\n## Log\n\nMore\n', '\n# Another\n'),
    newline: fc.constantFrom('\n', '\r\n'),
  });
  await fc.assert(
    fc.property(note, section, ({ head, old, tail, newline }, text) => {
      // A byte that is no UTF-8 must survive too.
      const bytes = (middle) =>
        Buffer.concat([
          Buffer.from((head + middle + tail).replaceAll('\n', newline)),
          Buffer.from(tail.includes('#') ? [0xff] : []),
        ]);
      expect(openingOf(bytes(old))).toBe(old);
      expect(withOpening(bytes(old), text)).toEqual(bytes(text));
    }),
  );
});

test.each([
  ['', 'New'],
  ['# Title', '# Title\nNew'],
  ['# Title\n\n## Log\n', '# Title\n\nNew\n\n## Log\n'],
  ['---\na: 1\n---', '---\na: 1\n---\nNew'],
])('a note of %j with no opening section gains one', (note, written) => {
  expect(withOpening(Buffer.from(note), 'New').toString()).toBe(written);
});

test('the limit on active goals holds for new ones and for those brought back', async () => {
  const ada = await server.workspace();
  const { goal } = await ada.add_goal({ title: 'Old' });
  await ada.update_goal({ goal: 'Old', status: 'archived' });
  await server.sql(
    `insert into goals (workspace_id, title, title_key, created_by)
    select workspace_id, n::text, n::text, created_by from goals, generate_series(1, 499) n where id = $1`,
    [goal.id],
  );
  await ada.add_goal({ title: 'Last' });
  expect([
    await ada.refused.add_goal({ title: 'One more' }),
    await ada.refused.update_goal({ goal: 'Old', status: 'active' }),
  ]).toMatchObject([{ code: 'precondition_failed' }, { code: 'precondition_failed' }]);
});

describe('with a vault', () => {
  let writer;
  let agent;
  const write = (name, text) => {
    mkdirSync(dirname(join(vault, name)), { recursive: true });
    writeFileSync(join(vault, name), text);
  };
  const read = (name) => readFileSync(join(vault, name), 'utf8');

  beforeAll(async () => {
    writer = await server.workspace({ email: 'writer@example.com' });
    agent = await writer.agent('claude', { tools });
  });

  test('a linked description is written only from its latest text, and undone by the same rule', async () => {
    const note = (opening) =>
      `---\r\ntags: [a]\r\n---\r\n# Shop\r\n\r\n${opening}\r\n\r\n## Log\r\nSECRET\r\n`;
    write('Projects/Shop.md', note('Sell things.'));
    const { project } = await writer.add_project({ title: 'Shop', note: '[[Projects/Shop]]' });
    expect(project).toMatchObject({ description: 'Sell things.', note: 'Projects/Shop.md' });
    const edit = {
      project: 'Shop',
      description: 'Sell more.\nSoon.',
      description_base: project.description_base,
    };
    await agent.update_project({ ...edit, dry_run: true });
    expect((await agent.refused.update_project({ ...edit, description_base: undefined })).code).toBe(
      'validation',
    );
    expect((await agent.refused.update_project({ ...edit, description: '## Log' })).code).toBe('validation');
    expect(
      (await agent.refused.update_project({ ...edit, start_date: '2031-01-02', target_date: '2031-01-01' }))
        .code,
    ).toBe('validation');
    expect(read('Projects/Shop.md')).toBe(note('Sell things.'));

    const lastChange = async () => (await writer.get_activity({ latest: true, limit: 1 })).items[0].id;
    await agent.update_project(edit);
    expect([read('Projects/Shop.md'), readdirSync(join(vault, 'Projects'))]).toEqual([
      note('Sell more.\r\nSoon.'),
      ['Shop.md'],
    ]);
    expect((await agent.refused.update_project({ ...edit, title: 'Store' })).code).toBe('note_changed');
    await writer.undo({ change: await lastChange() });
    expect(read('Projects/Shop.md')).toBe(note('Sell things.'));

    await agent.update_project(edit);
    write('Projects/Shop.md', note('Typed in Obsidian.'));
    expect((await writer.undo({ change: await lastChange() })).skipped[0].why).toContain('has changed since');
    expect((await agent.get_goal_progress()).standalone_projects).toMatchObject([
      { title: 'Shop', description: 'Typed in Obsidian.' },
    ]);

    const bob = await writer.member('bob', 'owner');
    expect(JSON.stringify(await bob.get_goal_progress())).not.toMatch(/Obsidian|Projects\//);
    expect((await bob.refused.update_project(edit)).code).toBe('forbidden');
    expect((await bob.refused.add_goal({ title: 'Peek', note: 'Projects/Shop' })).message).toContain(
      'no vault',
    );
    expect((await agent.refused.add_goal({ title: 'Peek', note: 'Projects/Shop' })).code).toBe('forbidden');

    rmSync(join(vault, 'Projects/Shop.md'));
    expect((await writer.get_goal_progress()).standalone_projects[0].note_problem).toContain('no note');
  });

  test('no path leaves the vault', async () => {
    writeFileSync(join(outside, 'Out.md'), 'SECRET');
    write('.trash/Old.md', 'SECRET');
    symlinkSync(join(outside, 'Out.md'), join(vault, 'Link.md'));
    symlinkSync(outside, join(vault, 'Door'));
    for (const note of ['../Out', join(outside, 'Out.md'), 'Link', 'Door/Out.md', '.trash/Old'])
      expect((await writer.refused.add_goal({ title: 'x', note })).message).toContain(
        'not a note inside the vault',
      );
    write('.obsidian/daily-notes.json', '{"folder":"Door"}');
    expect((await writer.get_day()).daily_note.note_problem).toContain('not a note inside the vault');
    expect((await writer.refused.set_daily_note({ text: 'x' })).code).toBe('validation');
  });

  test('a note stays as it was if its change fails at the commit', async () => {
    write('Late/Plan.md', 'Old.');
    const { project } = await writer.add_project({ title: 'Late', note: 'Late/Plan' });
    const hasty = await writer.agent('hasty', { tools });
    const release = await holdLock(server, `select pg_advisory_xact_lock(hashtext('nightdesk files'))`);
    const edit = { project: 'Late', description: 'New.', description_base: project.description_base };
    const writing = hasty.refused.update_project(edit);
    await untilBlocked(server);
    await writer.revoke_key({ id: hasty.id });
    await release();
    expect((await writing).code).toBe('unauthenticated');
    expect([read('Late/Plan.md'), readdirSync(join(vault, 'Late'))]).toEqual(['Old.', ['Plan.md']]);
  });

  test("the day's page is the vault's daily note, where Obsidian keeps it", async () => {
    write('.obsidian/daily-notes.json', '{"folder":"/Journal/","format":"YYYY/MMM Do"}');
    const date = '2031-03-04';
    const { daily_note: empty } = await agent.get_day({ date });
    const { daily_note } = await writer.set_daily_note({ date, text: 'Rain.', base: empty.base });
    expect(read('Journal/2031/Mar 4th.md')).toBe('Rain.');
    write('Journal/2031/Mar 4th.md', 'Rain. Then sun.');
    expect((await writer.refused.set_daily_note({ date, text: 'Snow.', base: daily_note.base })).code).toBe(
      'note_changed',
    );
    expect((await writer.refused.set_daily_note({ date, text: 'Snow.' })).code).toBe('validation');
    expect((await agent.get_day({ date })).daily_note.text).toBe('Rain. Then sun.');
    expect((await (await server.workspace()).get_day({ date })).daily_note.text).toBe('');
  });
});
