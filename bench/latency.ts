import { type Call, claimed, mcp, rest } from './clients.ts';
import type { Server } from './server.ts';
import { NO_CAPS } from './throughput.ts';
import { medians, type Time, timing } from './turns.ts';
import type { Random } from './words.ts';
import { rank, word, words } from './words.ts';

const WARM_UP = 150;
const ROUNDS = 200;

export const QUESTION = {
  question: 'Which way?',
  options: ['This', 'That'],
  recommendation: 'This',
  reasoning: 'It is shorter.',
};

interface Target {
  name: string;
  agent: Call;
  person: Call;
  size: number;
}

/** One round of the core calls. It leaves as many tasks ready as it found. */
async function round({ agent, person, size }: Target, random: Random, time: Time) {
  const timed = timing(agent, time);
  const fields = () => ({ title: words(random, 6), description: words(random, 70), project: 'Project 3' });
  await person('add_task', { ...fields(), assignee: 'agent', agent_ok: true });
  await timed('add_task', fields());
  const { task } = claimed(await timed('next_task'));
  await timed('get_task', { task: 1 + Math.floor(random() * size) });
  await timed('update_task', { task: task.ref, add_labels: ['seen'] });
  await timed('comment_on_task', { task: task.ref, body: words(random, 30) });
  const { decision } = await timed('ask_decision', {
    task: task.ref,
    ...QUESTION,
    question: `${words(random, 10)}?`,
  });
  await timing(person, time)('decide', { decision: decision.ref, choice: 'o1' }, 'decide (REST only)');
  await agent('next_task');
  await timed('complete_task', { task: task.ref, summary: words(random, 30) });
  await timed('list_tasks');
  await timed('list_tasks', { ready: true }, 'list_tasks, ready');
  await timed('search', { query: word(rank(random, 3000)) }, 'search, rare word');
  await timed('search', { query: word(rank(random, 30, 100)) }, 'search, common word');
  await timed('search', { query: words(random, 3) }, 'search, three words');
  await timed('get_digest');
  await timed('get_health');
  await timed('get_activity', { latest: true }, 'get_activity, latest');
}

/** Median milliseconds of each call, one at a time. */
export async function latency(servers: Server[]) {
  const targets: Target[] = [];
  for (const [way, connect] of Object.entries({ MCP: mcp, REST: rest })) {
    for (const { url, key, size } of servers) {
      const person = rest(url, key);
      await person('update_settings', { night_budget: NO_CAPS });
      const agent = connect(url, (await person('create_key', { name: way, rate_limit: 0 })).key);
      await agent('start_run');
      targets.push({ name: `${way}, ${size.toLocaleString('en')}`, agent, person, size });
    }
  }
  return medians(targets, round, { warmUp: WARM_UP, rounds: ROUNDS, digits: 2 });
}
