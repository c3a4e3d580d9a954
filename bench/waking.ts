// How soon an answer or a question gets where it is going, and what waiting costs.

import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Call, claimed, mcp, rest } from './clients.ts';
import { QUESTION } from './latency.ts';
import type { Outside } from './outside.ts';
import { present } from './present.ts';
import type { Env, Server } from './server.ts';
import { execute } from './server.ts';
import type { Table } from './table.ts';
import { NO_CAPS } from './throughput.ts';
import { percentile } from './turns.ts';
import { cpuMsOf, memoryOf } from './usage.ts';

const ANSWERS = 300;
const QUESTIONS = 100;
const WAITERS = 1000;
const IDLE_MS = 30_000;

const spread = (times: number[]) =>
  [50, 99].map((percent) => percentile(times, percent).toFixed(1)).join(', ');

async function people({ url, key }: Server) {
  const person = rest(url, key);
  await person('update_settings', { night_budget: NO_CAPS, clear_fields: ['quiet_hours'] });
  const newAgent = async (name: string) =>
    mcp(url, (await person('create_key', { name, rate_limit: 0 })).key);
  const queue = async () => (await person('add_task', { title: 'Wake up', assignee: 'agent' })).task.ref;
  return { person, newAgent, queue };
}

/** From the start of `decide` until the agent that was waiting has the task's brief. */
async function answerToAgent(server: Server) {
  const { person, newAgent, queue } = await people(server);
  const agent = await newAgent('answered');
  const times: number[] = [];
  for (let count = 0; count < ANSWERS; count++) {
    const { decision } = await agent('ask_decision', { task: await queue(), ...QUESTION });
    const waiting = agent('next_task', { wait_seconds: 30 }).then(claimed);
    await sleep(30);
    const start = performance.now();
    const [{ task }] = await Promise.all([
      waiting,
      person('decide', { decision: decision.ref, choice: 'o1' }),
    ]);
    times.push(performance.now() - start);
    await person('complete_task', { task: task.ref });
  }
  return ['An answer reaches a waiting next_task, ms: median, p99', spread(times)];
}

/** From the start of `ask_decision` until Slack is called. */
async function questionToSlack(server: Server, outside: Outside) {
  const { person, newAgent, queue } = await people(server);
  const agent = await newAgent('asking');
  const times: number[] = [];
  for (let count = 0; count < QUESTIONS; count++) {
    const task = await queue();
    const start = performance.now();
    const [{ decision }] = await Promise.all([
      agent('ask_decision', { task, ...QUESTION }),
      once(outside.calls, 'chat.postMessage'),
    ]);
    times.push(performance.now() - start);
    await Promise.all([
      person('decide', { decision: decision.ref, choice: 'o1' }),
      once(outside.calls, 'chat.update'),
    ]);
    // Slack takes one message a second, and more than a few in a minute would be summed up in one.
    await execute(server.databaseUrl, 'delete from nightdesk.deliveries');
    await sleep(1000);
  }
  return ['A question reaches Slack, ms: median, p99', spread(times)];
}

async function cpuPercent(pid: number) {
  const before = cpuMsOf(pid);
  await sleep(IDLE_MS);
  return (((cpuMsOf(pid) - before) * 100) / IDLE_MS).toFixed(2);
}

async function crowd(server: Server) {
  const { newAgent, queue } = await people(server);
  const agents: Call[] = [];
  // A person may have a hundred keys, so agents share them.
  for (let count = 0; count < WAITERS; count++)
    agents.push(count < 90 ? await newAgent(`waiter ${count}`) : present(agents[count % 90], 'agent'));
  let done = false;
  let onClaim = () => {};
  const waiting = agents.map(async (agent) => {
    while (!done) if ((await agent('next_task', { wait_seconds: 50 })).task) onClaim();
  });
  await sleep(10_000);
  const cpu = await cpuPercent(server.pid);
  const busy = `select count(*)::integer from pg_stat_activity
    where datname = current_database() and application_name = 'nightdesk' and state <> 'idle'`;
  const held: number[] = [];
  const times: number[] = [];
  for (let count = 0; count < 100; count++) {
    held.push((await execute(server.databaseUrl, busy)).rows[0].count);
    const start = performance.now();
    await Promise.all([new Promise<void>((resolve) => (onClaim = resolve)), queue()]);
    times.push(performance.now() - start);
    await sleep(50);
  }
  const memory = memoryOf(server.pid);
  done = true;
  await Promise.all([server.stop(), ...waiting]);
  return [
    [`${WAITERS} agents wait: connections in use, median`, percentile(held, 50)],
    [`${WAITERS} agents wait: the server's % of a core, and its MB`, `${cpu}, ${memory}`],
    [`${WAITERS} agents wait: a new task reaches one, ms: median, p99`, spread(times)],
  ];
}

/** `newServer` starts one with an empty workspace. */
export async function waking(newServer: (env?: Env) => Promise<Server>, outside: Outside): Promise<Table> {
  const server = await newServer();
  const answer = await answerToAgent(server);
  await sleep(10_000);
  return [
    ['Waiting', ''],
    answer,
    [
      "Idle: the server's % of a core, and its MB",
      `${await cpuPercent(server.pid)}, ${memoryOf(server.pid)}`,
    ],
    ...(await crowd(server)),
    await questionToSlack(await newServer(outside.env), outside),
  ];
}
