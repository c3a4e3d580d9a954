import { actFor, createWorkspace, issuePersonalKey } from '../dist/src/features/access/index.js';
import { createProject } from '../dist/src/features/projects/index.js';
import { addDependencies, insertTasks, refreshOnly, reserveTasks } from '../dist/src/features/tasks/index.js';
import { seeded, word, words } from './words.js';

const CHUNK = 1000;

/**
 * A workspace of `size` tasks in ten projects. Half are done. A quarter are ready, and a quarter wait for
 * another task while standing ahead of those in the queue. Returns the owner's key.
 */
export async function seed(database, size) {
  const random = seeded(size);
  const { person } = await database.transaction((db) =>
    createWorkspace(db, { name: 'Bench', owner: 'Ada', email: 'ada@example.com', timezone: 'UTC' }),
  );
  const asOwner = (work) => database.transaction((db) => actFor(db, { personId: person.id, url: '' }, work));
  const projects = await asOwner((ctx) =>
    Promise.all(Array.from({ length: 10 }, (_, index) => createProject(ctx, { title: `Project ${index}` }))),
  );

  const taskAt = (place, index) => ({
    ...place,
    owner_id: person.id,
    project_id: projects[Math.floor(random() * 10)].id,
    title: words(random, 6),
    description: words(random, 20 + Math.floor(random() * 100)),
    labels: [word(Math.floor(random() * 20))],
    criteria: [1, 2, 3].map(() => ({ text: words(random, 8), met: true })),
    // The first of each chunk is nobody's, and is what the blocked ones wait for.
    ...(index > 0 && { for_agents: true, guarded: true, agent_ok: true }),
    ...(index % 2 === 1 && { status: 'done', closed_at: new Date() }),
    priority: index % 4 === 0 ? 3 : Math.floor(random() * 3),
  });
  for (let made = 0; made < size; made += CHUNK) {
    await asOwner(async (ctx) => {
      const places = await reserveTasks(ctx, Math.min(CHUNK, size - made));
      insertTasks(ctx, places.map(taskAt));
      const blocked = places.filter((_, index) => index > 0 && index % 4 === 0).map(({ id }) => id);
      addDependencies(
        ctx,
        blocked.map((id) => [id, places[0].id]),
      );
      await refreshOnly(ctx, blocked);
    });
  }
  return (await asOwner((ctx) => issuePersonalKey(ctx, 'Bench'))).key;
}
