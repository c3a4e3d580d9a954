import { expect, test } from 'vitest';
import { useServer } from '../../../support/server.ts';
import { times } from '../../../support/work.ts';

const server = useServer();

test('each change names its actor, its way in and its task, and can be filtered', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const task = await ada.queue('Work', { agent_ok: true });
  await ada.queue('Other');
  await agent.start_run();
  await agent.complete_task({ task, summary: 'Done' });
  const types = async (filter) => (await ada.get_activity(filter)).items.map(({ type }) => type).join();
  expect(await types({ task })).toBe('task.created,task.claimed,task.completed');
  expect(await types({ run: 'R-1' })).toBe('run.started,task.claimed,task.completed');
  expect(await types({ actor: 'claude', latest: true, limit: 2 })).toBe('task.claimed,task.completed');
  expect((await ada.get_activity()).items.at(-1)).toMatchObject({
    actor: 'claude',
    by_agent: true,
    via: 'api',
    task,
    title: 'Work',
    run: 'R-1',
  });
});

test('a reader that follows the cursor misses and repeats nothing while 16 others write', async () => {
  const ada = await server.workspace();
  const tasks = await times(16, () => ada.queue('Busy'));
  let { next_cursor: since } = await ada.get_activity();
  let writing = true;
  const writers = times(16, async (index) => {
    for (let n = 0; n < 25; n++) await ada.comment_on_task({ task: tasks[index], body: 'x' });
  }).finally(() => {
    writing = false;
  });
  const seen = [];
  for (let more = true; more; ) {
    const wasWriting = writing;
    const page = await ada.get_activity({ since, limit: 7 });
    seen.push(...page.items.map(({ id }) => id));
    since = page.next_cursor;
    more = wasWriting || page.items.length > 0;
  }
  await writers;
  expect([seen.length, new Set(seen).size]).toEqual([400, 400]);
});
