import { PgBoss } from 'pg-boss';
import { present } from '../present.ts';
import { workOf } from '../seed.ts';
import type { Cluster } from '../server.ts';
import { execute, newDatabase } from '../server.ts';

const CLIENTS = 16;

/** A job queue in the load's own process, with a job for each task that is ready: no HTTP, no keys, no history. */
export async function pgBoss(size: number, cluster: Cluster) {
  const connectionString = await newDatabase(cluster, 'pg_boss');
  const boss = new PgBoss({ connectionString, max: CLIENTS, supervise: false, schedule: false });
  await boss.start();
  await boss.createQueue('tasks');
  const ready = [...workOf(size)].filter((task) => task.forAgents && !task.doneAt && !task.waitsFor);
  await boss.insert(
    'tasks',
    ready.map(({ priority, title, description, criteria }) => ({
      priority,
      data: { title, description, criteria },
    })),
  );
  await execute(connectionString, 'vacuum analyze');
  return {
    name: 'pg-boss',
    stop: () => boss.stop(),
    count: 2000,
    cycles: Array(CLIENTS).fill(async () => {
      const [job] = await boss.fetch('tasks');
      await boss.complete('tasks', present(job, 'job').id, { summary: 'Done' });
    }),
  };
}
