import { expect, test } from 'vitest';
import { post, restClient } from '../../support/client.ts';
import { webProcess } from '../../support/process.ts';
import { useServer } from '../../support/server.ts';
import { times } from '../../support/work.ts';

const server = useServer();

const passed = (results) => results.filter(({ error }) => !error).length;
const nextMinute = (agent) =>
  server.sql('update rates set minute_ends_at = now() where key_id = $1', [agent.id]);

test('a key has 240 calls a minute, 120 of them writes, over all processes; people have no limit', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent('claude', { rate_limit: undefined });
  const clients = [agent, restClient(await webProcess(server), agent.key)];
  expect(passed(await times(130, (index) => clients[index % 2].send('add_task', { title: 'x' })))).toBe(120);
  expect(passed(await times(130, (index) => clients[index % 2].send('whoami', {})))).toBe(120);
  expect(passed(await times(250, () => ada.send('whoami', {})))).toBe(250);
  await nextMinute(agent);
  expect((await agent.add_task({ title: 'Again' })).task.ref).toBe('T-121');
});

test('a high limit, counted in batches, holds over all processes and under a burst', async () => {
  const agent = await (await server.workspace()).agent('claude', { rate_limit: 1200 });
  const clients = [agent, restClient(await webProcess(server), agent.key)];
  const burst = async (count) => passed(await times(count, (index) => clients[index % 2].send('whoami', {})));
  for (let round = 0; round < 3; round++) expect(await burst(350)).toBe(350);
  expect(await burst(350)).toBe(150);
  await nextMinute(agent);
  expect(await burst(10)).toBe(10);
});

test('past the limit, REST and MCP say 429 with Retry-After, and a retry is still replayed', async () => {
  const agent = await (await server.workspace()).agent('claude', { rate_limit: 1 });
  await agent.add_task({ title: 'Once', idempotency_key: 'k' });
  const rpc = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'whoami' } };
  for (const response of [
    await post(`${server.url}/api/v1/whoami`, agent.key, {}),
    await post(`${server.url}/mcp`, agent.key, rpc),
  ]) {
    expect(response.status).toBe(429);
    expect(Number(response.headers.get('retry-after'))).toBeGreaterThan(0);
    expect(await response.text()).toContain('rate_limited');
  }
  expect((await agent.add_task({ title: 'Once', idempotency_key: 'k' })).replayed).toBe(true);
});

test.each(['decide', 'restore_key'])(
  'a key that ignores its limit may only read, until its person restores it with %s',
  async (how) => {
    const ada = await server.workspace();
    const agent = await ada.agent('runaway', { rate_limit: 1 });
    await agent.whoami();
    const codes = async (count) =>
      new Set((await times(count, () => agent.refused.add_task({ title: 'x' }))).map(({ code }) => code));
    expect(await codes(99)).toEqual(new Set(['rate_limited']));
    expect(await codes(5)).toEqual(new Set(['writes_disabled']));
    await nextMinute(agent);
    expect(await codes(1)).toEqual(new Set(['writes_disabled']));
    expect((await agent.get_health()).keys_with_writes_disabled).toEqual(['runaway']);
    expect((await ada.list_decisions()).items).toMatchObject([
      { kind: 'permission', asked_by: 'Nightdesk', why: expect.stringContaining('runaway') },
    ]);

    await ada[how](how === 'decide' ? { decision: 'D-1', choice: 'allow' } : { id: agent.id });
    expect((await agent.add_task({ title: 'Sorry' })).task.ref).toBe('T-1');
    expect((await ada.list_decisions()).total).toBe(0);
  },
);
