import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { useServer } from '../../support/server.ts';

const server = useServer();

const STATUSES = ['not_started', 'in_progress', 'done', 'cancelled'];
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined });
const someTask = fc.record({
  status: fc.constantFrom(...STATUSES),
  project: maybe(fc.constantFrom('Shop', 'Blog')),
  assignee: maybe(fc.constantFrom('me', 'agent')),
  labels: fc.subarray(['bug', 'copy']),
  below: fc.boolean(),
});
const someFilters = fc.record({
  status: maybe(fc.shuffledSubarray(STATUSES, { minLength: 1 })),
  project: fc.constantFrom(undefined, 'Shop'),
  assignee: fc.constantFrom(undefined, undefined, 'me', 'agent', 'nobody'),
  label: fc.constantFrom(undefined, undefined, ['BUG']),
  steps: fc.constantFrom(undefined, true, false),
  for_agents: fc.constantFrom(undefined, true, false),
});

const PASSES = {
  status: (task, wanted) => wanted.includes(task.status),
  project: (task, wanted) => task.project === wanted,
  assignee: (task, wanted) => (task.assignee ?? 'nobody') === wanted,
  label: (task) => task.labels.includes('bug'),
  steps: (task, wanted) => (task.below && !task.assignee) === wanted,
  for_agents: (task, wanted) => (task.assignee === 'agent') === wanted,
};

/** Adds the tasks, each subtask under a parent of its own, and gives all of them, newest first. */
async function addAll(person, tasks) {
  const added = [];
  async function add({ status, below, ...fields }, parent?) {
    const { ref } = (await person.add_task({ title: 'A task', ...fields, parent })).task;
    if (status !== 'not_started') await person.update_task({ task: ref, status });
    added.unshift({ ...fields, status, below, ref });
    return ref;
  }
  for (const task of tasks) {
    const parent = { status: 'in_progress', project: task.project, labels: [], below: false };
    await add(task, task.below ? await add(parent) : undefined);
  }
  return added;
}

test('any mix of filters gives just the tasks that pass each, newest first, across pages', async () => {
  const ada = await server.workspace();
  for (const title of ['Shop', 'Blog']) await ada.add_project({ title });
  const tasks = await addAll(ada, await fc.sample(someTask, 50));
  await ada.add_task({ title: 'Only a proposal', project: 'Shop', propose: true });
  await fc.assert(
    fc.property(someFilters, async (filters) => {
      const given = Object.entries(filters).filter(([, wanted]) => wanted !== undefined);
      const expected = tasks.filter((task) => given.every(([name, wanted]) => PASSES[name](task, wanted)));
      const found = [];
      let cursor;
      do {
        const page = await ada.list_tasks({ ...filters, limit: 7, cursor });
        expect(page.total).toBe(expected.length);
        found.push(...page.items.map(({ ref }) => ref));
        cursor = page.next_cursor;
      } while (cursor);
      expect(found).toEqual(expected.map(({ ref }) => ref));
    }),
    { numRuns: 60 },
  );
});
