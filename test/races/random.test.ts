// Random operations by two people and three agents, alone and at once, against the invariant checker
// and a model of what they were told.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { perform, randomStep, seededWorkspace } from '../support/random-work.ts';
import { useServer } from '../support/server.ts';
import { refs } from '../support/work.ts';

const server = useServer();

const AGENTS = ['first', 'second', 'shared'];

async function stateOf({ workspaceId }) {
  const byRef = async (prefix, table) =>
    Object.fromEntries(
      (await server.sql(`select * from ${table} where workspace_id = $1`, [workspaceId])).map((row) => [
        `${prefix}-${row.number}`,
        row,
      ]),
    );
  return { tasks: await byRef('T', 'tasks'), decisions: await byRef('D', 'decisions') };
}

/** What any calls may have done to the state, given who made them and what they were told. */
function checkAgainstModel(before, steps, replies, after) {
  for (const { error } of replies) expect(error?.code).not.toBe('internal');
  // Asking for permission is the one refusal that leaves something behind.
  if (replies.every(({ error }) => error && error.code !== 'approval_required'))
    expect(after).toEqual(before);

  for (const [ref, decision] of Object.entries(before.decisions)) {
    const { status, choice } = decision;
    if (status !== 'open') expect(after.decisions[ref], ref).toMatchObject({ status, choice });
  }
  for (const [ref, task] of Object.entries(before.tasks)) {
    expect(after.tasks, 'only the sweeper drops a task').toHaveProperty(ref);
    const gated = task.guarded && !task.agent_ok && task.status !== 'done';
    if (gated && steps.every(({ who }) => AGENTS.includes(who)))
      expect(after.tasks[ref].status, `${ref} is behind its gate`).not.toBe('done');
  }

  if (steps.length > 1) return;
  const [{ task, decision, claim_id }] = replies;
  if (task?.status) expect(after.tasks[task.ref].status).toBe(task.status);
  if (decision?.status) expect(after.decisions[decision.ref].status).toBe(decision.status);
  if (claim_id) expect(after.tasks[task.ref].claim_id).toBe(claim_id);
}

async function play(batches) {
  const actors = await seededWorkspace(server);
  let state = await stateOf(actors.ada);
  for (const batch of batches) {
    const before = state;
    const replies = await Promise.all(batch.map((step) => perform(server, actors, step)));
    state = await stateOf(actors.ada);
    checkAgainstModel(before, batch, replies, state);
    expect(await server.breaches()).toEqual([]);
  }
  // The list and the claim agree on what is ready.
  const listed = refs(await actors.first.list_tasks({ ready: true }));
  await actors.first.start_run();
  const { task } = await actors.first.next_task();
  if (task) expect(listed).toContain(task.ref);
  await server.sql('delete from tasks where workspace_id = $1', [actors.ada.workspaceId]);
}

test.each([1, 4])('the invariants hold with %i call(s) at a time', { timeout: 600_000 }, async (width) => {
  const batches = fc.array(fc.array(randomStep, { minLength: width, maxLength: width }), {
    minLength: 10,
    maxLength: 60 / width,
    size: 'max',
  });
  await fc.assert(fc.property(batches, play), {
    numRuns: Number(process.env.RUNS ?? 12),
    endOnFailure: true,
  });
});
