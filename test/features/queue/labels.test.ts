import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { useServer } from '../../support/server.ts';
import { lapse } from '../../support/work.ts';

const server = useServer();

/** How many rows of `tasks` a call of next_task reads. */
async function rowsRead(agent, input) {
  const nextTask = server.app.pipeline.find('next_task');
  const { run } = nextTask;
  const soFar = sql`select idx_tup_fetch + seq_tup_read as rows from pg_stat_xact_user_tables where relname = 'tasks'`;
  let rows;
  using _spy = vi.spyOn(nextTask, 'run').mockImplementation(async (ctx, input) => {
    const before = await ctx.db.row(soFar);
    const result = await run(ctx, input);
    rows = (await ctx.db.row(soFar)).rows - before.rows;
    return result;
  });
  await agent.next_task(input);
  return rows;
}

test('next_task does not walk a long queue for labels that no ready task has, and finds one at its end', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const text = `Title,Labels\n${'Work,common\n'.repeat(3000)}`;
  await ada.import_tasks({ files: [{ path: 'tasks.csv', text }], assign: 'agent' });
  await (await ada.member('bob')).queue("Bob's", { labels: ['rare'] });
  expect(await rowsRead(agent, { labels: ['rare'] })).toBeLessThan(500);

  const task = await ada.queue('Last', { labels: ['Rare', 'common'] });
  expect((await agent.next_task({ labels: ['rare', 'other'] })).task).toBeNull();
  expect((await agent.next_task({ labels: ['RARE', 'Common'] })).task.ref).toBe(task);
  expect(await rowsRead(agent, { labels: ['rare'] })).toBeLessThan(500);
  await lapse(server, ada, task);
  expect((await agent.next_task({ labels: ['rare'] })).task.ref).toBe(task);
  expect((await agent.next_task({ labels: ['common'] })).task.ref).toBe('T-1');
  expect(await rowsRead(agent, { labels: ['common'] })).toBeLessThan(500);
});
