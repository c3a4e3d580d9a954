import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { FSWatcher } from 'node:fs';
import { mkdirSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Input, OperationName } from '../src/contract.ts';
import { THIS_PROGRAM } from '../src/platform/package.ts';
import type { Call } from './clients.ts';
import { rest } from './clients.ts';
import { present } from './present.ts';
import type { Server } from './server.ts';
import { NO_CAPS } from './throughput.ts';
import type { Time } from './turns.ts';
import { medians } from './turns.ts';
import type { Random } from './words.ts';
import { words } from './words.ts';

const FILES = 200;

/** It marks its start, leaves a change to commit, and parks its task. */
const AGENT =
  'start=$(mktemp "$STARTS/XXXXXX"); date >> work; nightdesk ask "Which way, $start?" --recommend This --reasoning Shorter';

function newRepository(folder: string) {
  mkdirSync(folder, { recursive: true });
  for (let count = 0; count < FILES; count++)
    writeFileSync(join(folder, `${count}.txt`), words(Math.random, 300));
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=', ...args], {
      cwd: folder,
      stdio: 'pipe',
    });
  git('init');
  git('add', '.');
  git('commit', '-m', 'Begin');
}

interface Target {
  /** Also that of its project. */
  name: string;
  person: Call;
  starts: FSWatcher;
}

async function round({ name: project, person, starts }: Target, random: Random, time: Time) {
  const untilStart = <Name extends OperationName>(label: string, name: Name, input: Input<Name>) =>
    time(label, () => Promise.all([once(starts, 'change'), person(name, input)]));
  async function untilIdle() {
    const isIdle = ({ name, state }: { name: string; state: string }) =>
      name.endsWith(`(${project})`) && state === 'waiting';
    while (!(await person('list_runners')).items.some(isIdle)) await setTimeout(20);
  }
  await untilIdle();
  const task = { title: words(random, 6), assignee: 'agent', project };
  const [, added] = await untilStart('From a new task', 'add_task', task);
  await untilIdle();
  const { task: brief } = await person('get_task', { task: added.task.ref });
  const { ref } = present('decisions' in brief ? brief.decisions?.[0] : undefined, 'question');
  await untilStart('From an answer', 'decide', { decision: ref, choice: 'recommended' });
  await untilIdle();
}

async function watchingRunner({ url, key, size }: Server, home: string, sandboxed: boolean) {
  const name = `${size.toLocaleString('en')}${sandboxed ? '' : ', no sandbox'}`;
  const person = rest(url, key);
  await person('update_settings', { night_budget: NO_CAPS });
  await person('add_project', { title: name });
  const folder = join(home, `runner-${size}-${sandboxed}`);
  const [cwd, STARTS] = [join(folder, 'shop'), join(folder, 'starts')];
  newRepository(cwd);
  mkdirSync(STARTS);
  const settings = { project: name, command: AGENT, sandbox: { write: STARTS } };
  writeFileSync(join(cwd, 'nightdesk.yaml'), JSON.stringify(settings));
  const NIGHTDESK_KEY = (await person('create_key', { name, rate_limit: 0 })).key;
  const [node, bin] = THIS_PROGRAM;
  const child = spawn(node, [bin, 'runner', '--watch', ...(sandboxed ? [] : ['--no-sandbox'])], {
    cwd,
    env: { PATH: process.env.PATH, HOME: folder, NIGHTDESK_URL: url, NIGHTDESK_KEY, STARTS },
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  return { name, person, child, starts: watch(STARTS) };
}

/** Median milliseconds until a watching runner's agent process has started, in its worktree. */
export async function runner(servers: Server[], home: string) {
  const targets = [];
  for (const server of servers)
    for (const sandboxed of [true, false]) targets.push(await watchingRunner(server, home, sandboxed));
  try {
    return await medians(targets, round, { warmUp: 2, rounds: 15, digits: 0 });
  } finally {
    for (const { starts } of targets) starts.close();
    await Promise.all(targets.map(({ child }) => child.kill('SIGINT') && once(child, 'exit')));
  }
}
