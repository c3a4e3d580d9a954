import { describe, expect, inject, test } from 'vitest';
import { newDatabase, query } from '../support/postgres.ts';
import { useServer } from '../support/server.ts';
import { statementsOf } from '../support/statements.ts';
import { ask, brief, QUESTION, refs, times } from '../support/work.ts';

const server = useServer();

describe('idempotency_key', () => {
  test('a repeat, even a simultaneous one, applies once', async () => {
    const ada = await server.workspace();
    const results = await times(20, () => ada.add_task({ title: 'Once', idempotency_key: 'k' }));
    expect(new Set(results.map(({ task }) => task.ref))).toEqual(new Set(['T-1']));
    expect(results.filter(({ replayed }) => replayed)).toHaveLength(19);
    expect((await ada.list_tasks()).total).toBe(1);
  });

  test('other arguments are a conflict, another actor is not, and a refusal frees the key', async () => {
    const ada = await server.workspace();
    await ada.refused.add_task({ title: 'A', project: 'None', idempotency_key: 'k' });
    await ada.add_task({ title: 'A', idempotency_key: 'k' });
    expect((await ada.refused.add_task({ title: 'B', idempotency_key: 'k' })).code).toBe('conflict');
    expect((await (await ada.agent()).add_task({ title: 'B', idempotency_key: 'k' })).task.ref).toBe('T-2');
  });

  test('no secret is saved for the replay', async () => {
    const ada = await server.workspace();
    const { key, id } = await ada.create_key({ name: 'claude', idempotency_key: 'k' });
    const again = await ada.create_key({ name: 'claude', idempotency_key: 'k' });
    expect([again.id, again.key, again.replayed]).toEqual([id, undefined, true]);
    expect(JSON.stringify(await server.sql('select * from saved_replies, keys'))).not.toContain(key);
  });
});

test('dry_run gives the real result or error, and saves and sends nothing', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  expect(await ada.add_task({ title: 'Dry', dry_run: true, idempotency_key: 'k' })).toMatchObject({
    task: { ref: 'T-1' },
    dry_run: true,
  });
  const task = await ada.queue('Wet', { idempotency_key: 'k' });
  expect(task).toBe('T-1');
  const { next_cursor } = await ada.get_activity();

  expect((await agent.ask_decision({ task, ...QUESTION, dry_run: true })).task.status).toBe('needs_input');
  expect((await agent.refused.complete_task({ task, summary: 'x', dry_run: true })).code).toBe(
    'precondition_failed',
  );
  expect((await brief(ada, task)).status).toBe('not_started');
  expect((await ada.get_activity({ since: next_cursor })).items).toEqual([]);
  expect(await server.sql('select from outbox where workspace_id = $1', [ada.workspaceId])).toEqual([]);
  expect(await ask(agent, task)).toBe('D-1');
});

describe('lists', () => {
  test('pages stay right while rows change', async () => {
    const ada = await server.workspace();
    for (let n = 1; n <= 7; n++) await ada.add_task({ title: `Task ${n}` });
    const first = await ada.list_tasks({ limit: 3 });
    expect(first.total).toBe(7);
    await ada.add_task({ title: 'Newer' });
    await ada.delete_task({ task: 'T-6' });
    const second = await ada.list_tasks({ limit: 10, cursor: first.next_cursor });
    expect([...refs(first), ...refs(second)]).toEqual(['T-7', 'T-6', 'T-5', 'T-4', 'T-3', 'T-2', 'T-1']);
    expect(second).not.toHaveProperty('next_cursor');

    for (const input of [{ cursor: first.next_cursor, status: 'done' }, { cursor: 'nonsense' }]) {
      expect((await ada.refused.list_tasks(input)).message).toContain('cursor');
    }
    expect((await ada.refused.list_tasks({ limit: 201 })).message).toContain('200 or less');
  });

  test('a count past 10,000 is marked as a minimum', async () => {
    const ada = await server.workspace();
    await server.sql(
      `insert into tasks (workspace_id, number, title, status, created_by, owner_id)
       select $1, n, 'Many', 'not_started', $2, $2 from generate_series(1, 10001) n`,
      [ada.workspaceId, ada.person.id],
    );
    expect(await ada.list_tasks({ limit: 1 })).toMatchObject({ total: 10_000, total_is_minimum: true });
    expect(await ada.get_digest()).toMatchObject({
      counts: { unassigned: 10_000 },
      counts_that_are_minimums: ['unassigned'],
    });
  });
});

test('the hot calls send few statements', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const task = await ada.queue('Small', { agent_ok: true });
  await agent.whoami();
  // Other work of the process is under way throughout, and must not be counted.
  const count = async (call) =>
    (
      await statementsOf(server, () =>
        Promise.all([call(), server.app.calls.flush(), server.sql('select 1')]),
      )
    ).length;
  expect({
    get_task: await count(() => agent.get_task({ task })),
    next_task: await count(() => agent.next_task()),
    complete_task: await count(() => agent.complete_task({ task, summary: 'Done' })),
    // A write's last statement confirms its caller's access, and travels with the commit.
  }).toEqual({ get_task: 2, next_task: 7, complete_task: 6 });
});

test('a look-up by id and workspace uses the primary key, even in an empty table', async () => {
  const empty = await newDatabase(inject('postgres'));
  for (const table of ['tasks', 'decisions', 'runs']) {
    const plan = await query(
      empty,
      `explain select from ${table} where id = 1 and workspace_id = 1`,
      [],
      '-c enable_seqscan=off',
    );
    expect(JSON.stringify(plan)).toContain(`${table}_pkey`);
  }
});
