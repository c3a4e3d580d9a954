// What one workspace's worst does to another's work on the same server.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type { Server } from '../server.ts';
import type { Table } from '../table.ts';
import { percentile } from '../turns.ts';
import { peakMemoryOf, resetPeakMemory } from '../usage.ts';
import { LOADS } from './loads.ts';
import type { Round } from './neighbour.ts';
import { newWorkspace } from './workspace.ts';

/** `LOAD=exports` runs only the loads whose name matches. */
export async function neighbours(server: Server): Promise<Table> {
  const workerData = { url: server.url, key: await newWorkspace(server) };
  await using neighbour = new Worker(new URL('neighbour.ts', import.meta.url), { workerData });
  await once(neighbour, 'message');
  async function timeDuring(load: Promise<unknown>): Promise<Round[]> {
    neighbour.postMessage('start');
    await load;
    neighbour.postMessage('stop');
    return (await once(neighbour, 'message'))[0];
  }
  await timeDuring(sleep(3000));
  const table: Table = [
    [
      'What the large workspace does',
      "The other's `next_task`, p99 ms",
      'Its slowest webhook, ms',
      "The server's peak MB",
      'Slowest refusal, ms',
    ],
  ];
  for (const [name, prepare] of Object.entries(LOADS)) {
    if (!name.match(process.env.LOAD ?? '')) continue;
    const begin = await prepare(server);
    resetPeakMemory(server.pid);
    const load = begin();
    const rounds = await timeDuring(load);
    table.push([
      name,
      percentile(
        rounds.map(({ nextTask }) => nextTask),
        99,
      ).toFixed(0),
      Math.max(...rounds.map(({ webhook }) => webhook)).toFixed(0),
      peakMemoryOf(server.pid),
      (await load)?.toFixed(0) ?? '',
    ]);
  }
  return table;
}
