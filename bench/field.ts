// The calls that every task tool has, on the same tasks.

import { claimed, mcp, rest } from './clients.ts';
import type { Server } from './server.ts';
import type { Row, Table } from './table.ts';
import { NO_CAPS } from './throughput.ts';
import type { Time } from './turns.ts';
import { medians } from './turns.ts';
import { peakMemoryOf } from './usage.ts';
import type { Random } from './words.ts';
import { rank, word, words } from './words.ts';

export interface Program {
  name: string;
  pid: number;
  /** How many of each call a round has. */
  repeats: number;
  /** Gives the id that `finish` takes. */
  next(): Promise<string>;
  get(number: number): Promise<unknown>;
  create(fields: { title: string; description: string }): Promise<unknown>;
  finish(id: string): Promise<unknown>;
  list(): Promise<unknown>;
  search?(query: string): Promise<unknown>;
}

async function nightdesk({ url, key, pid }: Server): Promise<Program> {
  const person = rest(url, key);
  await person('update_settings', { night_budget: NO_CAPS });
  const call = mcp(url, (await person('create_key', { name: 'field', rate_limit: 0 })).key);
  return {
    name: 'Nightdesk',
    pid,
    repeats: 100,
    next: async () => claimed(await call('next_task')).task.ref,
    get: (task) => call('get_task', { task }),
    create: (fields) => call('add_task', fields),
    finish: (task) => call('complete_task', { task, summary: 'Done' }),
    list: () => call('list_tasks'),
    search: (query) => call('search', { query }),
  };
}

/** A turn takes each program some seconds, so the quick ones go round more often. */
const turnOn = (size: number) => async (program: Program, random: Random, time: Time) => {
  for (let count = 0; count < program.repeats; count++) {
    const task = await time('Next', () => program.next());
    await time('Get', () => program.get(1 + Math.floor(random() * size)));
    await time('Create', () => program.create({ title: words(random, 6), description: words(random, 70) }));
    await time('Set status', () => program.finish(task));
    await time('List', () => program.list());
    const { search } = program;
    if (!search) continue;
    await time('Search, rare word', () => search(word(rank(random, 3000))));
    await time('Search, common word', () => search(word(rank(random, 30, 100))));
  }
};

export async function field(server: Server, peers: Program[]): Promise<Table> {
  const programs = [await nightdesk(server), ...peers];
  const [head, ...rows] = await medians(programs, turnOn(server.size), { warmUp: 3, rounds: 5, digits: 2 });
  const lead = ([, ours, ...theirs]: Row) =>
    `${(Math.min(...theirs.filter(Boolean).map(Number)) / Number(ours)).toFixed(1)}x`;
  return [
    [...head, 'Lead on the best'],
    ...[...rows, ['Peak memory, MB', ...programs.map(({ pid }) => peakMemoryOf(pid))]].map((row) => [
      ...row,
      lead(row),
    ]),
  ];
}
