// Every operation, through REST and through MCP, on a small workspace and a large one.

import { once } from 'node:events';
import { OPERATIONS } from '../../src/app.ts';
import { mcp, rest } from '../clients.ts';
import type { Outside } from '../outside.ts';
import type { Server } from '../server.ts';
import type { Table } from '../table.ts';
import { NO_CAPS } from '../throughput.ts';
import { medians, type Time, timing } from '../turns.ts';
import type { Random } from '../words.ts';
import type { Clients } from './clients.ts';
import { planner } from './planner.ts';
import { settings } from './settings.ts';
import { work } from './work.ts';

const SLOW_ON_PURPOSE = 'set_password';
const TOOLS = new Set<string>(OPERATIONS.filter(({ toolset }) => toolset).map(({ name }) => name));

async function prepare({ url, key, size }: Server, outside: Outside) {
  const person = rest(url, key);
  await person('update_settings', { night_budget: NO_CAPS });
  await person('unlink_slack');
  const agentKey = (await person('create_key', { name: 'sweeper', tools: ['work', 'day'], rate_limit: 0 }))
    .key;
  const webhook = (await person('create_webhook', { url: `${outside.url}/hook`, events: ['run.ended'] })).id;
  await rest(url, agentKey)('start_run');
  await Promise.all([rest(url, agentKey)('end_run'), once(outside.calls, 'hook')]);
  return { url, size, outside, webhook, person, agentKey };
}

type Target = Awaited<ReturnType<typeof prepare>> & { overMcp: boolean };

async function round(target: Target, random: Random, time: Time) {
  const { url, agentKey, overMcp } = target;
  const [byRest, byMcp] = [rest(url, agentKey), mcp(url, agentKey)];
  // What is not a tool has no figure in MCP's columns.
  const clients: Clients = overMcp
    ? {
        ...target,
        agent: (name, input, label) =>
          TOOLS.has(name) ? timing(byMcp, time)(name, input, label) : byRest(name, input),
      }
    : { ...target, agent: timing(byRest, time), person: timing(target.person, time) };
  for (const part of [work, planner, settings]) await part(clients, random);
}

/** Slowest first. */
export async function sweep(servers: Server[], outside: Outside): Promise<Table> {
  const prepared: Omit<Target, 'overMcp'>[] = [];
  for (const server of servers) prepared.push(await prepare(server, outside));
  const targets = ['REST', 'MCP'].flatMap((way) =>
    prepared.map((one) => ({
      ...one,
      name: `${way}, ${one.size.toLocaleString('en')}`,
      overMcp: way === 'MCP',
    })),
  );
  const [head, ...rows] = await medians(targets, round, { warmUp: 10, rounds: 15, digits: 1 });
  const missed = OPERATIONS.find(
    ({ name }) => name !== SLOW_ON_PURPOSE && !rows.some(([label]) => String(label).split(',')[0] === name),
  );
  if (missed) throw new Error(`The sweep does not call ${missed.name}.`);
  return [
    [...head, 'Large against small'],
    ...rows
      .toSorted((a, b) => Number(b[2]) - Number(a[2]))
      .map((row) => [...row, `${(Number(row[2]) / Number(row[1])).toFixed(1)}x`]),
  ];
}
