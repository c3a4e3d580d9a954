import { expect, test } from 'vitest';
import { restClient } from '../support/client.ts';
import { webProcess } from '../support/process.ts';
import { useServer } from '../support/server.ts';
import { brief, times, untilWaiting } from '../support/work.ts';

const server = useServer();

/** `count` clients, spread over two web processes. */
async function spread(keys, count) {
  const urls = [server.url, await webProcess(server)];
  return Array.from({ length: count }, (_, index) =>
    restClient(urls[index % 2], keys[index % keys.length].key),
  );
}

test.each([1, 50])(
  '50 parallel claims over two processes on %i key(s) give each task one holder',
  async (keyCount) => {
    const ada = await server.workspace();
    const clients = await spread(await times(keyCount, (index) => ada.agent(`agent ${index}`)), 50);
    const tasks = await times(20, () => ada.queue('Work'));
    const claims = await Promise.all(clients.map((client) => client.next_task()));
    expect(claims.flatMap(({ task }) => task?.ref ?? []).toSorted()).toEqual(tasks.toSorted());

    const task = await ada.queue('The one');
    const results = await Promise.all(clients.map((client) => client.send('claim_task', { task })));
    expect(new Set(results.flatMap(({ claim_id }) => claim_id ?? [])).size).toBe(1);
    // On one key they are all the holder, who renews; on many, the rest are told so.
    expect(results.filter(({ error }) => error?.code === 'conflict')).toHaveLength(keyCount - 1);
  },
);

test('with one task of budget left, ten parallel claims get one', async () => {
  const ada = await server.workspace();
  const clients = await spread(await times(10, (index) => ada.agent(`agent ${index}`)), 10);
  await Promise.all(clients.map((client) => client.start_run()));
  for (let round = 1; round <= 5; round++) {
    await ada.update_settings({ night_budget: { max_tasks: round } });
    // Those that are claimed by name stand last, so that no caller is refused for losing a task to another.
    await times(10, () => ada.queue('Work', { priority: 3 }));
    const tasks = await times(10, () => ada.queue('By name'));
    const claim = (client, index) =>
      index % 3 ? client.send('next_task', {}) : client.send('claim_task', { task: tasks[index] });
    const results = await Promise.all(clients.map(claim));
    expect(results.filter(({ task }) => task)).toHaveLength(1);
    expect(
      results.filter(({ reason, error }) => (reason ?? error?.code) === 'budget_exhausted'),
    ).toHaveLength(9);
  }
});

test('a task queued through one process wakes an agent waiting on another', async () => {
  const ada = await server.workspace();
  const elsewhere = restClient(await webProcess(server), ada.key);
  const heard = server.app.signals.watch({ topics: [`lane:${ada.person.id}`] });
  const waiting = (await ada.agent()).next_task({ wait_seconds: 50 });
  await untilWaiting(server);
  await elsewhere.add_task({ title: 'Wake up', assignee: 'agent' });
  // Longer than the test may take, so only the signal can end it.
  await heard.sleep(600_000);
  heard.leave();
  expect((await waiting).task.title).toBe('Wake up');
});

test('a claim that races the end of its run is released or made outside it', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  await ada.update_settings({ night_budget: { max_tasks: null } });
  for (let round = 0; round < 15; round++) {
    const task = await ada.queue('Work');
    await agent.start_run();
    await Promise.all([agent.next_task(), agent.end_run()]);
    expect(await server.breaches()).toEqual([]);
    await ada.complete_task({ task });
    expect((await brief(ada, task)).status).toBe('done');
  }
});
