import { CALENDAR } from '../outside.ts';
import type { Random } from '../words.ts';
import { words } from '../words.ts';
import type { Clients } from './clients.ts';

async function days({ agent, person }: Clients, random: Random) {
  const [task] = (await person('plan_day', { tasks: [words(random, 5)] })).created ?? [];
  await person('schedule_task', { task, start: '15:00' });
  for (const name of ['get_day', 'get_week', 'get_stats'] as const) await agent(name);
  await person('carry_over', { from: 'today', to: 'tomorrow' });
  await person('set_task_done', { task, done: true });

  const ritual = (await agent('add_ritual', { label: words(random, 4) })).ritual.id;
  await agent('check_ritual', { ritual, done: true });
  await agent('list_rituals');
  await person('archive_ritual', { ritual });
  const note = (await agent('add_note', { text: words(random, 30) })).note.id;
  await agent('list_notes');
  await person('delete_note', { note });
  await person('set_daily_note', { text: words(random, 100) });
}

async function week({ person, outside }: Clients, random: Random) {
  const block = () => ({ title: words(random, 2), start: '06:00', end: '07:00' });
  const routine = (await person('add_routine', block())).routine.id;
  await person('update_routine', { routine, end: '07:30' });
  await person('list_routines');
  await person('delete_routine', { routine });
  const frame = (await person('add_frame', block())).frame.id;
  await person('update_frame', { frame, end: '07:30' });
  await person('list_frames');
  await person('delete_frame', { frame });
  const calendar = (await person('add_calendar', { name: 'Work', ics: CALENDAR })).calendar.id;
  await person('update_calendar', { calendar, url: `${outside.url}/calendar.ics` });
  await person('refresh_calendar', { calendar });
  await person('list_calendars');
  await person('delete_calendar', { calendar });
}

async function goals({ agent, person }: Clients, random: Random) {
  const area = (await person('add_area', { title: words(random, 4) })).area.id;
  await person('update_area', { area, title: words(random, 4) });
  const goal = (await agent('add_goal', { title: words(random, 6), area })).goal.id;
  await agent('add_project', { title: words(random, 6), goal });
  await person('update_project', { project: 'Project 3', goal });
  await agent('get_goal_progress', { goal });
  await person('update_goal', { goal, description: words(random, 30) });
  await person('delete_area', { area });
}

export async function planner(clients: Clients, random: Random) {
  for (const part of [days, week, goals]) await part(clients, random);
}
