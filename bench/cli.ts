import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { THIS_PROGRAM } from '../src/platform/package.ts';
import { rest } from './clients.ts';
import { present } from './present.ts';
import type { Server } from './server.ts';
import { NO_CAPS } from './throughput.ts';
import type { Time } from './turns.ts';
import { medians } from './turns.ts';
import type { Random } from './words.ts';
import { rank, word, words } from './words.ts';

const WARM_UP = 2;
const ROUNDS = 15;

const [node, bin] = THIS_PROGRAM;

interface Target {
  name: string;
  url: string;
  home: string;
  /** The person's key, and the agent's. */
  person: string;
  agent: string;
}

/** A morning's commands, each in a process of its own. It leaves as many tasks ready as it found. */
async function round({ url, home, person, agent }: Target, random: Random, time: Time) {
  const run = (label: string, args: string[], key = person) =>
    time(label, () =>
      promisify(execFile)(node, args, {
        env: { NIGHTDESK_URL: url, NIGHTDESK_KEY: key, NIGHTDESK_HOME: home },
      }),
    );
  const command = async (label: string, args: string[], key?: string) =>
    (await run(`nightdesk ${label}`, [bin, ...label.split(' '), ...args], key)).stdout;
  await run('Bare Node', ['--input-type=module', '-e', '']);
  await command('--version', []);
  const adding = [words(random, 6), '--agent', '--due', 'friday 17:00'];
  const [added] = present(/T-\d+/.exec(await command('add', adding)), 'new task');
  await command('list', []);
  await command('list --ready', []);
  await command('search', [word(rank(random, 3000))]);
  await command('show', [added]);
  const question = [added, words(random, 10), '--recommend', 'Yes', '--reasoning', words(random, 10)];
  const [decision] = present(/D-\d+/.exec(await command('ask', question, agent)), 'new decision');
  await command('inbox', []);
  await command('decide', [decision, 'recommended']);
  // The answered task comes first.
  await command('next', [], agent);
  await command('done', [added, '--summary', words(random, 30)], agent);
  await command('prime', [], agent);
  await command('health', []);
}

/** Median milliseconds from a command's start to its exit. */
export async function cli(servers: Server[], home: string) {
  const targets: Target[] = [];
  for (const { url, key, size } of servers) {
    const person = rest(url, key);
    await person('update_settings', { night_budget: NO_CAPS });
    const agent = (await person('create_key', { name: 'CLI', rate_limit: 0 })).key;
    targets.push({ name: size.toLocaleString('en'), url, home, person: key, agent });
  }
  return medians(targets, round, { warmUp: WARM_UP, rounds: ROUNDS, digits: 0 });
}
