// The planner's calls, for a person with a month of history and one with five years of it.

import { addDays } from '../src/core/day-clock.ts';
import type { Call } from './clients.ts';
import { mcp, rest } from './clients.ts';
import type { Server } from './server.ts';
import { execute } from './server.ts';
import { medians, type Time, timing } from './turns.ts';
import type { Random } from './words.ts';
import { words } from './words.ts';

/** Each day has ten tasks, three ticked dates of series, a task carried over, three notes, and twelve rituals that are mostly kept. */
const history = (days: number) => `
  set search_path = nightdesk;
  create temp table days as select current_date - ago as day from generate_series(0, ${days}) ago;
  create temp table me as select id, workspace_id from people;
  insert into tasks (workspace_id, number, created_by, owner_id, title, status, day, day_order, start_minute, series_id, occurs_on, closed_at)
  select me.workspace_id, (select last from counters where kind = 'task') + row_number() over (), me.id, me.id, 'Task ' || n,
    case when done then 'done' else 'not_started' end, day, n, case when n < 4 then 480 + 90 * n end,
    series[n - 10], case when n > 10 then day end, case when done then day + time '11:00' end
  from me, days, generate_series(1, 13) n, lateral (select n > 10 or (n + extract(doy from day)) % 5 > 0 as done) d,
    (select array_agg(id) as series from tasks where repeat is not null) s order by day, n;
  update counters set last = (select max(number) from tasks) where kind = 'task';
  insert into left_days select workspace_id, owner_id, day - 1, id from tasks where day_order = 1 and repeat is null;
  insert into notes (workspace_id, person_id, created_by, day, text)
  select workspace_id, id, id, day, 'A thought' from me, days, generate_series(1, 3) order by day;
  update rituals set begun_on = current_date - ${days};
  insert into streaks select workspace_id, id, current_date - ago - (number::integer * 3), current_date - ago
  from rituals, generate_series(0, ${days}, number::integer * 3 + 2) ago;
  analyze`;

async function livedIn({ url, key, databaseUrl }: Server, name: string, days: number) {
  const person = rest(url, key);
  const date = addDays((await person('get_day')).today, -days);
  for (const repeat of ['daily', 'daily', 'daily', 'weekdays', 'weekly', 'monthly'])
    await person('add_task', { title: repeat, repeat, date });
  for (let count = 0; count < 12; count++) await person('add_ritual', { label: `Ritual ${count}` });
  await person('add_routine', { title: 'Lunch', start: '12:00', end: '12:30' });
  await person('add_routine', { title: 'Sleep', start: '23:00', end: '07:00' });
  await person('add_frame', { title: 'Morning', start: '08:00', end: '12:00', buffer_minutes: 10 });
  await person('add_frame', { title: 'Afternoon', start: '13:00', end: '18:00' });
  await execute(databaseUrl, history(days));
  return {
    name,
    agent: mcp(url, (await person('create_key', { name: 'planner', tools: ['day'], rate_limit: 0 })).key),
  };
}

async function round({ agent }: { agent: Call }, random: Random, time: Time) {
  const timed = timing(agent, time);
  await timed('get_day');
  await timed('get_week');
  await timed('get_stats');
  await timed('get_stats', { days: 30 }, 'get_stats, 30 days');
  const [task] = (await timed('plan_day', { tasks: [words(random, 5)] })).created ?? [];
  await timed('schedule_task', { task, start: '15:00' });
  await timed('set_task_done', { task, done: true });
  await timed('delete_task', { task });
  await timed('check_ritual', { ritual: 'Ritual 3', done: random() < 0.5 });
  await timed('list_notes', { limit: 20 });
}

/** `newServer` starts one with an empty workspace. */
export async function day(newServer: () => Promise<Server>) {
  const targets = [
    await livedIn(await newServer(), 'MCP, one month', 30),
    await livedIn(await newServer(), 'MCP, five years', 1826),
  ];
  return medians(targets, round, { warmUp: 50, rounds: 100, digits: 2 });
}
