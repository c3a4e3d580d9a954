import { expect, test } from 'vitest';
import { button, faultsOf, sees, useBrowser, WIDTHS } from '../../../support/control-room.ts';
import { useServer } from '../../../support/server.ts';
import { untilWaiting } from '../../../support/work.ts';

const server = useServer();
const browser = useBrowser();

const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();

const silence = (name, minutes) =>
  server.sql('update runners set last_seen_at = now() - make_interval(mins => $2) where name = $1', [
    name,
    minutes,
  ]);

test('a night is missed only by a runner that is due and has not been heard from', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const nightly = '0 1 * * *';
  for (const [name, wakes, state, due, silent] of [
    ['asleep until later', nightly, 'waiting', 5, 60],
    ['gone', nightly, 'waiting', -1, 120],
    ['in a long run', nightly, 'working', -3, 0],
    ['killed once', 'once', 'working', undefined, 10],
    ['restarting', 'watch', 'stopped', undefined, 1],
    ['watch gone', 'watch', 'waiting', undefined, 10],
  ]) {
    await agent.check_in({ name, wakes, state, due_at: due && inHours(due) });
    await silence(name, silent);
  }
  expect((await ada.list_runners()).items.map(({ name, state }) => `${name}: ${state}`)).toEqual([
    'asleep until later: silent',
    'gone: silent',
    'in a long run: working',
    'restarting: stopped',
    'watch gone: silent',
  ]);
  expect((await ada.get_health()).missed_nights.map(({ name }) => name)).toEqual(['gone', 'watch gone']);
  const bob = await ada.member('bob', 'owner');
  expect([(await bob.list_runners()).total, (await bob.get_health()).missed_nights]).toEqual([0, undefined]);

  const back = { name: 'gone', wakes: nightly, state: 'waiting' };
  expect(await agent.check_in(back)).toHaveProperty('missed_at');
  expect(await agent.check_in({ ...back, wakes: '0 2 * * *' })).toEqual({});
});

test('a waiting runner hears of work, the pause and its end, and its heartbeats stay out of the call log', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  await ada.pause_agents();
  const task = await ada.queue('Ready');
  const woken = agent.await_work({ wait_seconds: 50 });
  await untilWaiting(server);
  await agent.check_in({ name: 'laptop', wakes: 'watch', state: 'paused' });
  await ada.resume_agents();
  expect((await woken).ready).toBe(true);

  const { claim_id } = await agent.next_task();
  const keeping = agent.refused.keep_claim({ task, claim_id, wait_seconds: 50 });
  await untilWaiting(server);
  await ada.pause_agents();
  expect((await keeping).code).toBe('agents_paused');
  const { items } = await ada.get_activity({ calls: true });
  expect(items.map(({ tool, outcome }) => `${tool} ${outcome}`)).toEqual([
    'next_task ok',
    'keep_claim agents_paused',
  ]);
});

test.each(WIDTHS)('the Runs page shows the runners, and health a missed night, at %i px', async (width) => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  await agent.check_in({ name: 'laptop:/shop', wakes: '0 1 * * *', state: 'waiting', due_at: inHours(5) });
  const gone = `attic-${width}:/home/ada/${'long/'.repeat(20)}`;
  await agent.check_in({ name: gone, wakes: '0 2 * * *', state: 'waiting', due_at: inHours(-5) });
  await silence(gone, 600);
  const page = await browser.open(ada, width, '/activity/health');
  await sees(page, 'missed its wake');
  expect(await faultsOf(page)).toEqual([]);
  await page.goto(new URL('/runs', page.url()).href);
  await sees(page, 'Next wakes');
  expect(await faultsOf(page)).toEqual([]);
  await button(page, 'Forget').click();
  await page.getByText('Silent since').waitFor({ state: 'detached' });
  expect((await ada.get_health()).missed_nights).toBeUndefined();
});
