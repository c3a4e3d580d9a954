// A small workspace that goes about its work, and times it. It has a thread of its own, so that the load's
// sending is not counted as its waiting. A message starts its rounds, and the next has it reply with their times.
import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { parentPort, workerData } from 'node:worker_threads';
import { claimed, mcp, rest } from '../clients.ts';
import { present } from '../present.ts';
import { NO_CAPS } from '../throughput.ts';

export type Round = Awaited<ReturnType<typeof round>>;

const EVERY_MS = 50;
const parent = present(parentPort ?? undefined, 'parent thread');
const { url, key } = workerData;

const completions = new EventEmitter().setMaxListeners(0);
const receiver = createServer(async (request, response) => {
  const { data } = (await json(request)) as { data: { task: { ref: string } } };
  completions.emit(data.task.ref);
  response.end();
}).listen(0, '127.0.0.1');
await once(receiver, 'listening');
const person = rest(url, key);
const { port } = receiver.address() as AddressInfo;
await person('create_webhook', { url: `http://127.0.0.1:${port}`, events: ['task.completed'] });
await person('update_settings', { night_budget: NO_CAPS });
const agent = mcp(url, (await person('create_key', { name: 'claude', rate_limit: 0 })).key);

const queue = () => person('add_task', { title: 'Work', assignee: 'agent', agent_ok: true });
// Enough that rounds which overlap in a stall all find one.
for (let count = 0; count < 200; count++) await queue();

async function round() {
  const asked = performance.now();
  const { task, claim_id } = claimed(await agent('next_task'));
  const got = performance.now();
  await Promise.all([
    once(completions, task.ref),
    agent('complete_task', { task: task.ref, claim_id, summary: 'Done' }),
    queue(),
  ]);
  return { nextTask: got - asked, webhook: performance.now() - got };
}

for (let rounds: Promise<Round>[] = []; ; ) {
  parent.postMessage(await Promise.all(rounds));
  await once(parent, 'message');
  rounds = [];
  // By the clock, and not as the last one ends, so that a stall is counted for as long as it lasts.
  using _clock = setInterval(() => rounds.push(round()), EVERY_MS);
  await once(parent, 'message');
}
