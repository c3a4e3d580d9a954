import { bareSql } from './bare-sql.ts';
import { type Connect, claimed, mcp, officialMcp, rest } from './clients.ts';
import { present } from './present.ts';
import type { Server } from './server.ts';
import type { Table } from './table.ts';
import { percentile } from './turns.ts';

const AGENTS = 16;
const CYCLES = 1000;
/** The first is a warm-up. */
const TURNS = 4;

export const NO_CAPS = {
  max_tasks: null,
  max_minutes: null,
  max_cost_usd: null,
  max_tokens: null,
  max_open_questions: null,
};

/** One agent claims a task and completes it. */
export type Cycle = () => Promise<unknown>;

export interface Contender {
  name: string;
  /** One for each agent. */
  cycles: Cycle[];
  /** How many cycles a turn has. */
  count?: number;
  caps?: object;
}

async function agents(
  { url, key }: Server,
  label: string,
  connect: Connect,
  { inRun = false, rate_limit = 0 } = {},
) {
  const cycles: Cycle[] = [];
  for (let index = 0; index < AGENTS; index++) {
    const call = await connect(
      url,
      (await rest(url, key)('create_key', { name: `${label} ${index}`, rate_limit })).key,
    );
    if (inRun) await call('start_run');
    cycles.push(async () => {
      const { task, claim_id } = claimed(await call('next_task'));
      await call('complete_task', { task: task.ref, claim_id, summary: 'Done' });
    });
  }
  return cycles;
}

async function perSecond(cycles: Cycle[], count: number) {
  let left = count;
  const start = performance.now();
  await Promise.all(
    cycles.map(async (cycle) => {
      while (left-- > 0) await cycle();
    }),
  );
  return (count * 1000) / (performance.now() - start);
}

/** Claim-and-complete cycles a second: the median of turns that the contenders take in rotation. */
export async function throughput(server: Server, copyUrl: string, peers: Contender[]): Promise<Table> {
  const person = rest(server.url, server.key);
  // Night hours that are twelve hours off, so that the result does not depend on when this runs.
  const hour = (new Date().getUTCHours() + 12) % 24;
  await person('update_settings', { night_hours: `${hour}:00-${hour}:01` });
  const bare = await bareSql(copyUrl, AGENTS);
  const highCaps = { max_tasks: 1e6, max_minutes: 1e6, max_cost_usd: 25, max_open_questions: 10 };
  const contenders: Contender[] = [
    { name: 'MCP', cycles: await agents(server, 'mcp', mcp) },
    {
      name: 'MCP, in runs under a capped budget',
      cycles: await agents(server, 'run', mcp, { inRun: true }),
      caps: highCaps,
    },
    {
      name: 'MCP, with a rate limit counted',
      cycles: await agents(server, 'rate', mcp, { rate_limit: 10_000 }),
    },
    { name: 'MCP through the official client', cycles: await agents(server, 'official', officialMcp) },
    { name: 'REST', cycles: await agents(server, 'rest', rest) },
    ...peers,
    { name: 'Bare SQL on the same tasks', cycles: bare.sameTasks, count: 4 * CYCLES },
    { name: 'Bare SQL on a minimal table', cycles: bare.minimal, count: 8 * CYCLES },
  ];
  const rates = new Map<string, number[]>();
  for (let turn = 0; turn < TURNS; turn++) {
    for (const { name, cycles, caps = NO_CAPS, count = CYCLES } of contenders) {
      await person('update_settings', { night_budget: caps });
      rates.getOrInsert(name, []).push(await perSecond(cycles, count));
    }
  }
  await bare.close();
  const medians = [...rates].map(([name, turns]) => ({ name, rate: percentile(turns.slice(1), 50) }));
  const first = present(medians[0], 'contender').rate;
  return [
    [`Claim and complete, ${AGENTS} agents`, 'Cycles/s', 'The first row against it'],
    ...medians.map(({ name, rate }) => [name, rate.toFixed(0), `${(first / rate).toFixed(2)}x`]),
  ];
}
