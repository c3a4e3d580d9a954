// Half an hour of steady work, to see that memory and latency stay level.

import { setTimeout as sleep } from 'node:timers/promises';
import { type Call, claimed, mcp, rest } from './clients.ts';
import { QUESTION } from './latency.ts';
import type { Server } from './server.ts';
import type { Table } from './table.ts';
import { NO_CAPS } from './throughput.ts';
import { percentile } from './turns.ts';
import { cpuMsOf, memoryOf } from './usage.ts';
import type { Random } from './words.ts';
import { rank, seeded, word, words } from './words.ts';

const AGENTS = 16;
const TASKS_A_SECOND = 40;
const PERIODS = 6;
const PERIOD_MS = 5 * 60_000;

/** Each task is added, claimed, commented on and completed. One in ten parks on a question first, and one in ten searches. */
async function workOne(person: Call, agent: Call, random: Random) {
  await person('add_task', {
    title: words(random, 6),
    description: words(random, 70),
    assignee: 'agent',
    agent_ok: true,
  });
  let { task } = claimed(await agent('next_task'));
  const dice = random();
  if (dice < 0.1) {
    const { decision } = await agent('ask_decision', {
      task: task.ref,
      ...QUESTION,
      question: words(random, 10),
    });
    await person('decide', { decision: decision.ref, choice: 'o1' });
    ({ task } = claimed(await agent('next_task')));
  } else if (dice < 0.2) await agent('search', { query: word(rank(random, 3000)) });
  await agent('comment_on_task', { task: task.ref, body: words(random, 30) });
  await agent('complete_task', { task: task.ref, summary: words(random, 30) });
}

export async function endurance({ url, key, pid }: Server) {
  const random = seeded(1);
  let times: number[] = [];
  const timed =
    (call: Call): Call =>
    async (name, input) => {
      const start = performance.now();
      return call(name, input).finally(() => times.push(performance.now() - start));
    };
  const person = timed(rest(url, key));
  await person('update_settings', { night_budget: NO_CAPS });
  const began = performance.now();
  const working = Array.from({ length: AGENTS }, async (_, index) => {
    const agent = timed(
      mcp(url, (await person('create_key', { name: `agent ${index}`, rate_limit: 0 })).key),
    );
    await agent('start_run');
    for (let count = index; count < (PERIODS * PERIOD_MS * TASKS_A_SECOND) / 1000; count += AGENTS) {
      await sleep(Math.max(0, began + (count * 1000) / TASKS_A_SECOND - performance.now()));
      await workOne(person, agent, random);
    }
  });

  const rows: Table = [
    ['Minutes', 'Calls', 'Median ms', 'p99 ms', "Server's CPU, ms a call", "Server's memory, MB"],
  ];
  for (let period = 1; period <= PERIODS; period++) {
    const cpu = cpuMsOf(pid);
    await Promise.race([sleep(began + period * PERIOD_MS - performance.now()), Promise.all(working)]);
    const figures = [percentile(times, 50), percentile(times, 99), (cpuMsOf(pid) - cpu) / times.length];
    rows.push([
      `${(period - 1) * 5} to ${period * 5}`,
      times.length,
      ...figures.map((ms) => ms.toFixed(2)),
      memoryOf(pid),
    ]);
    console.error(rows.at(-1)?.join(' | '));
    times = [];
  }
  await Promise.all(working);
  return rows;
}
