// The calls that every task tool has, on the same tasks.
import { mcp, rest } from './clients.js';
import { NO_CAPS } from './throughput.js';
import { medians } from './turns.js';
import { peakMemoryOf } from './usage.js';
import { rank, word, words } from './words.js';

async function nightdesk({ url, key, pid }) {
  const person = rest(url, key);
  await person('update_settings', { night_budget: NO_CAPS });
  const call = mcp(url, (await person('create_key', { name: 'field', rate_limit: 0 })).key);
  return {
    name: 'Nightdesk',
    pid,
    repeats: 100,
    next: async () => (await call('next_task')).task.ref,
    get: (task) => call('get_task', { task }),
    create: (fields) => call('add_task', fields),
    finish: (task) => call('complete_task', { task, summary: 'Done' }),
    list: () => call('list_tasks'),
    search: (query) => call('search', { query }),
  };
}

/** A turn takes each program some seconds, so the quick ones go round more often. */
const turnOn = (size) => async (program, random, time) => {
  for (let count = 0; count < program.repeats; count++) {
    const task = await time('Next', () => program.next());
    await time('Get', () => program.get(1 + Math.floor(random() * size)));
    await time('Create', () => program.create({ title: words(random, 6), description: words(random, 70) }));
    await time('Set status', () => program.finish(task));
    await time('List', () => program.list());
    if (!program.search) continue;
    await time('Search, rare word', () => program.search(word(rank(random, 3000))));
    await time('Search, common word', () => program.search(word(rank(random, 30, 100))));
  }
};

export async function field(server, peers) {
  const programs = [await nightdesk(server), ...peers];
  const [head, ...rows] = await medians(programs, turnOn(server.size), { warmUp: 3, rounds: 5, digits: 2 });
  const lead = ([, ours, ...theirs]) => `${(Math.min(...theirs.filter(Boolean)) / ours).toFixed(1)}x`;
  return [
    [...head, 'Lead on the best'],
    ...[...rows, ['Peak memory, MB', ...programs.map(({ pid }) => peakMemoryOf(pid))]].map((row) => [
      ...row,
      lead(row),
    ]),
  ];
}
