import { expect, test } from 'vitest';
import { restClient } from '../../../support/client.ts';
import { useServer } from '../../../support/server.ts';
import { times, untilWaiting } from '../../../support/work.ts';

const server = useServer();
const daysLeft = ({ expires_at }) => Math.round((new Date(expires_at) - Date.now()) / 86_400_000);

test('a key is shown once, and by default writes, has the work tools and lasts 90 days', async () => {
  const ada = await server.workspace();
  const made = await ada.create_key({ name: 'claude' });
  expect(made).toMatchObject({ scope: 'write', tools: ['work'], prefix: made.key.slice(0, 9) });
  expect(daysLeft(made)).toBe(90);
  expect(await restClient(server.url, made.key).whoami()).toMatchObject({
    name: 'claude',
    kind: 'agent',
    person: 'Ada',
  });
  expect(JSON.stringify([await ada.list_keys(), await ada.get_activity()])).not.toContain(made.key);
  expect((await ada.list_keys()).items.at(-1)).toHaveProperty('last_used_at');
});

test('expires reads spans, dates and never', async () => {
  const ada = await server.workspace();
  expect(daysLeft(await ada.create_key({ name: 'a', expires: '12W' }))).toBe(84);
  expect(await ada.create_key({ name: 'a', expires: 'Never' })).not.toHaveProperty('expires_at');
  expect((await ada.create_key({ name: 'a', expires: '2090-06-15' })).expires_at).toMatch(/^2090-06-1[56]/);
  for (const expires of ['2020-01-01', '0d', 'soon'])
    expect((await ada.refused.create_key({ name: 'a', expires })).code).toBe('validation');

  const agent = await ada.agent();
  await server.sql('update keys set expires_at = now() where id = $1', [agent.id]);
  expect(await agent.refused.whoami()).toMatchObject({
    code: 'unauthenticated',
    message: expect.stringContaining('expired'),
  });
});

test.each([
  ['revoked', (ada, { id }) => ada.revoke_key({ id })],
  ['expired', (_, { id }) => server.sql('update keys set expires_at = now() where id = $1', [id])],
])(
  'a key that is %s loses its claims and its run, and other keys of its agent keep theirs',
  async (_, end) => {
    const ada = await server.workspace();
    const [ended, other] = [await ada.agent('claude'), await ada.agent('claude')];
    const [outside, inRun, kept] = [await ada.queue('A'), await ada.queue('B'), await ada.queue('C')];
    await ended.claim_task({ task: outside });
    await ended.start_run();
    await ended.claim_task({ task: inRun });
    await other.start_run();
    const { claim_id } = await other.claim_task({ task: kept });
    await end(ada, ended);
    await server.sweep();
    expect((await ada.list_tasks({ ready: true })).items.map(({ ref }) => ref).sort()).toEqual([
      outside,
      inRun,
    ]);
    const runs = await server.sql('select ended_at from runs where workspace_id = $1 order by id', [
      ada.workspaceId,
    ]);
    expect(runs).toEqual([{ ended_at: expect.any(Date) }, { ended_at: null }]);
    await other.release_task({ task: kept, claim_id });
  },
);

test('a key never outlives the key that made it, and falls with it', async () => {
  const ada = await server.workspace();
  const laptop = await ada.agent('laptop', { person: true, expires: '2d' });
  const child = await laptop.create_key({ name: 'claude', expires: 'never' });
  expect(daysLeft(child)).toBe(2);
  const lasting = (await ada.list_keys()).items[0];
  expect((await laptop.refused.regenerate_key({ id: lasting.id })).code).toBe('forbidden');

  expect((await ada.revoke_key({ id: laptop.id })).revoked).toHaveLength(2);
  expect((await restClient(server.url, child.key).refused.whoami()).message).toContain('revoked');
});

test('revoking or regenerating ends a waiting call', async () => {
  const ada = await server.workspace();
  for (const end of [ada.revoke_key, ada.regenerate_key]) {
    const agent = await ada.agent();
    const waiting = agent.refused.next_task({ wait_seconds: 50 });
    await untilWaiting(server);
    await end({ id: agent.id });
    expect((await waiting).code).toBe('unauthenticated');
  }
});

test('a regenerated key is the same agent with the same rights', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent('reader', { scope: 'read' });
  const renewed = restClient(server.url, (await ada.regenerate_key({ id: agent.id })).key);
  expect(await renewed.whoami()).toMatchObject({ name: 'reader', scope: 'read' });
  expect((await renewed.refused.add_task({ title: 'x' })).code).toBe('forbidden');
});

test('a person has 100 live keys at most, even in a race', async () => {
  const ada = await server.workspace();
  const results = await times(105, () => ada.send('create_key', { name: 'claude' }));
  expect(results.filter(({ key }) => key)).toHaveLength(99);
  expect(results.find(({ error }) => error).error.message).toContain('Revoke one');
});

test("only an owner sets a rate or shares an agent, and nobody touches another's key", async () => {
  const ada = await server.workspace();
  const bob = await ada.member('bob');
  for (const more of [{ rate_limit: 0 }, { shared: true }]) {
    expect((await bob.refused.create_key({ name: 'b', ...more })).code).toBe('forbidden');
  }
  const { id, rate_limit } = await ada.create_key({ name: 'a', rate_limit: 0 });
  expect(rate_limit).toBe(0);
  expect((await bob.refused.revoke_key({ id })).code).toBe('not_found');
});

test('settings change only where they are named, and null lifts a cap', async () => {
  const ada = await server.workspace();
  await Promise.all([
    ada.update_settings({ night_budget: { max_tasks: '3', max_cost_usd: null } }),
    ada.update_settings({ night_hours: '23:30-6:00', timezone: 'asia/tokyo' }),
  ]);
  expect((await ada.get_settings()).settings).toMatchObject({
    timezone: 'Asia/Tokyo',
    night_hours: { start: '23:30', end: '06:00' },
    night_budget: {
      max_tasks: 3,
      max_minutes: 480,
      max_cost_usd: null,
      max_tokens: null,
      max_open_questions: 10,
    },
  });
  expect((await ada.refused.update_settings({ night_budget: { max_task: 1 } })).message).toContain(
    'max_tasks',
  );
});
