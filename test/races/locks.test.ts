// Calls that want the same two locks, driven into the order in which they would deadlock.
import { sql } from 'kysely';
import { expect, test, vi } from 'vitest';
import { holdTasks, untilBlocked } from '../support/locks.ts';
import { useServer } from '../support/server.ts';
import { lapse } from '../support/work.ts';

const server = useServer();

function watchDeadlocks() {
  server.app.timings.deadlock = vi.fn();
  return server.app.timings.deadlock;
}

test.each([
  ['claim_task', 'first'],
  ['claim_task', 'second'],
  ['release_task', 'first'],
  ['release_task', 'second'],
])('%s and end_run do not deadlock when it comes %s', async (name, place) => {
  const deadlock = watchDeadlocks();
  const ada = await server.workspace();
  const agent = await ada.agent();
  const task = await ada.queue('Work');
  await agent.start_run();
  await agent.claim_task({ task });
  if (name === 'claim_task') await lapse(server, ada, task);
  const calls = [() => agent.send(name, { task }), () => agent.send('end_run', {})];
  if (place === 'second') calls.reverse();
  const release = await holdTasks(server, ada);
  const replies = [];
  for (const call of calls) await untilBlocked(server, replies.push(call()));
  await release();
  for (const { error } of await Promise.all(replies)) expect(error?.code ?? 'ok').toMatch(/^(ok|conflict)$/);
  expect(deadlock).not.toHaveBeenCalled();
});

test('a deadlock is logged and counted, and its call is run again', async () => {
  const deadlock = watchDeadlocks();
  const warn = vi.spyOn(server.app.log, 'warn');
  const { workspaceId } = await server.workspace();
  const held = [Promise.withResolvers(), Promise.withResolvers()];
  const takeBoth = (first) =>
    server.app.pipeline.asServer(workspaceId, async ({ db }) => {
      await db.rows(sql`select pg_advisory_xact_lock(${first})`);
      held[first].resolve();
      await held[1 - first].promise;
      await db.rows(sql`select pg_advisory_xact_lock(${1 - first})`);
      return 'done';
    });
  expect(await Promise.all([takeBoth(0), takeBoth(1)])).toEqual(['done', 'done']);
  expect(deadlock).toHaveBeenCalled();
  expect(warn).toHaveBeenCalledWith(expect.anything(), expect.stringContaining('deadlock'));
});
