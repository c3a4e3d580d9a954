import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { addDays, weekdayOf } from '../../../../src/core/day-clock.ts';
import { cliFor } from '../../../support/cli.ts';
import { mcpClient } from '../../../support/client.ts';
import { useServer, zoneWhereItIs } from '../../../support/server.ts';
import { ask, brief, refs } from '../../../support/work.ts';

const server = useServer();

async function desk(options) {
  const ada = await server.workspace(options);
  const agent = await ada.agent('claude', { tools: ['work', 'day'] });
  const { today } = await ada.get_day();
  return { ada, agent, today, day: (days) => addDays(today, days) };
}

const titles = ({ tasks }) => tasks.map(({ title }) => title);
const codeOf = async (refusal) => (await refusal).code;
const spans = (list) => list.map(({ start, end }) => `${start.slice(-5)}-${end.slice(-5)}`);

describe("the day's list", () => {
  test('plan_day appends titles and refs in order, and replace keeps what is finished', async () => {
    const { ada, agent, today } = await desk();
    await ada.add_task({ title: 'Old', priority: 'high', due: '2031-01-01' });
    expect(titles(await agent.plan_day({ tasks: ['Write', 't-1', 'Call', 'T-1'] }))).toEqual([
      'Write',
      'Old',
      'Call',
    ]);
    await agent.set_task_done({ task: 'T-2', done: true });
    await agent.set_task_done({ task: 'T-2', done: true });
    await agent.schedule_task({ task: 'T-3', position: 1 });
    expect(titles(await ada.get_day())).toEqual(['Call', 'Write', 'Old']);

    const replaced = await agent.plan_day({ tasks: ['New', 'call'], mode: 'Replace' });
    expect(replaced).toMatchObject({
      date: today,
      created: ['T-4'],
      to_inbox: ['T-1'],
      progress: { done: 1, total: 3 },
    });
    expect(titles(replaced)).toEqual(['Write', 'New', 'Call']);
    expect((await ada.list_tasks({ inbox: true })).items).toMatchObject([
      { ref: 'T-1', priority: 3, due: '2031-01-01' },
    ]);
    expect(await codeOf(agent.refused.plan_day({ tasks: ['Lost', 'T-99'] }))).toBe('not_found');
    expect((await ada.list_tasks({ date: today })).total).toBe(3);
  });

  test('at 01:00 it is still yesterday, unless the call names a zone where it is not', async () => {
    const { ada, today } = await desk({ timezone: zoneWhereItIs(1) });
    const day = await ada.get_day();
    expect(day.now.slice(0, 10)).toBe(addDays(today, 1));
    await ada.add_task({ title: 'Late', start: '02:30' });
    expect((await ada.get_day()).blocks).toMatchObject([
      { start: `${addDays(today, 1)} 02:30`, duration_minutes: 30 },
    ]);
    const timezone = zoneWhereItIs(9);
    const there = await ada.get_day({ timezone });
    expect([there.timezone, there.date]).toEqual([timezone, there.now.slice(0, 10)]);
    await ada.update_settings({ day_starts_at: '00:30' });
    expect((await ada.get_day()).date).toBe(addDays(today, 1));
  });

  test('carry_over moves unfinished tasks in order, leaves held and parked ones, and the figures remember', async () => {
    const { ada, agent, day } = await desk();
    await ada.plan_day({ tasks: ['Today'] });
    await ada.plan_day({ tasks: ['B', 'Done', 'A'], date: 'yesterday' });
    await ada.schedule_task({ task: 'T-2', start: '09:00', duration_minutes: 45 });
    await ada.set_task_done({ task: 'T-3', done: true });
    const [held, parked] = [
      await ada.queue('Held', { date: day(-1) }),
      await ada.queue('Parked', { date: day(-1) }),
    ];
    await agent.claim_task({ task: held });
    await ask(agent, parked);

    const carried = await agent.carry_over();
    expect([carried.moved, refs({ items: carried.left }), titles(carried)]).toEqual([
      ['T-2', 'T-4'],
      [held, parked],
      ['Today', 'B', 'A'],
    ]);
    expect([carried.tasks[1].start, carried.tasks[1].duration_minutes]).toEqual([undefined, 45]);
    expect((await ada.plan_day({ date: day(-1), mode: 'replace' })).left).toHaveLength(2);
    expect([(await brief(ada, held)).held_by, (await brief(ada, parked)).status]).toEqual([
      'claude',
      'needs_input',
    ]);
    expect((await ada.get_stats({ days: 2 })).days).toEqual([
      { date: day(-1), planned: 5, done: 1, finished: 0, by_agents: 0 },
      { date: day(0), planned: 3, done: 0, finished: 1, by_agents: 0 },
    ]);
  });

  test('a bucket list is neither the inbox nor the queue', async () => {
    const { ada, agent } = await desk();
    await ada.update_settings({ bucket_lists: ['Next year', 'Dreams'] });
    await ada.queue('Rewrite it', { bucket: 'dreams' });
    await ada.add_task({ title: 'Sail', bucket: 1 });
    expect([
      refs(await ada.list_tasks({ bucket: true })),
      refs(await ada.list_tasks({ bucket: 'Dreams' })),
    ]).toEqual([['T-2', 'T-1'], ['T-1']]);
    expect((await ada.list_tasks({ inbox: true })).total).toBe(0);
    expect(await agent.next_task()).toMatchObject({ task: null, counts: { scheduled: 1, blocked: 0 } });
    expect((await agent.refused.claim_task({ task: 1 })).message).toContain('bucket list');
    expect((await ada.refused.add_task({ title: 'x', bucket: 'Soon' })).message).toContain(
      '"Next year" or "Dreams"',
    );
    await ada.schedule_task({ task: 1, clear_fields: 'bucket' });
    expect((await agent.next_task()).task.ref).toBe('T-1');
  });

  test("tomorrow's task is ready when the night begins, and wakes an agent that waits", async () => {
    const { ada, agent, day } = await desk();
    await ada.queue('Tomorrow', { date: day(1) });
    await ada.queue('The day after', { date: day(2) });
    expect((await agent.refused.claim_task({ task: 1 })).message).toContain(`is for ${day(1)}`);
    const waiting = agent.next_task({ wait_seconds: 30 });
    await ada.update_settings({ night_hours: '14:00-07:00' });
    await server.sweep();
    expect((await waiting).task.title).toBe('Tomorrow');
    expect((await agent.next_task()).task).toBeNull();
  });
});

describe('time blocks', () => {
  test('a block moves and resizes, may touch a routine or overlap a task, and never overlaps a routine', async () => {
    const { ada, agent } = await desk();
    await ada.add_routine({ title: 'Lunch', days: 'weekdays', start: '12:00', end: '13:00' });
    await ada.add_routine({ title: 'Sleep', days: ['Mon'], start: '23:00', duration_minutes: 480 });
    const { routine } = await ada.add_routine({ title: 'No meetings' });
    await agent.add_task({ title: 'A', start: '2031-03-04 11:00', duration_minutes: 60 });
    await agent.add_task({ title: 'B', date: '2031-03-04', start: '11:30' });
    expect(await agent.refused.schedule_task({ task: 1, duration_minutes: 61 })).toMatchObject({
      code: 'routine_conflict',
      message: expect.stringContaining('"Lunch", from 2031-03-04 12:00 to 13:00'),
    });
    expect((await agent.refused.add_task({ title: 'x', start: '2031-03-04 06:45' })).details.routine).toBe(
      'Sleep',
    );
    await agent.schedule_task({ task: 1, start: '2031-03-04 13:00' });
    const { blocks } = await agent.get_day({ date: '2031-03-04' });
    expect(blocks.map(({ type, title, start, read_only }) => [type, title, start, read_only])).toEqual([
      ['routine', 'No meetings', undefined, true],
      ['routine', 'Sleep', '2031-03-03 23:00', true],
      ['task', 'B', '2031-03-04 11:30', undefined],
      ['routine', 'Lunch', '2031-03-04 12:00', true],
      ['task', 'A', '2031-03-04 13:00', undefined],
    ]);
    expect((await agent.schedule_task({ task: 1, date: '2031-03-08' })).task).toMatchObject({
      start: '2031-03-08 13:00',
      duration_minutes: 60,
    });
    expect((await agent.schedule_task({ task: 1, all_day: true })).task).not.toHaveProperty('start');
    for (const task of [blocks[0].id, routine.id]) {
      for (const refusal of [
        agent.refused.schedule_task({ task, date: 'today' }),
        agent.refused.set_task_done({ task, done: true }),
        agent.refused.delete_task({ task }),
      ])
        expect(await codeOf(refusal)).toBe('read_only');
    }
  });

  test("a frame's slots are net of blocks, buffers and the time that has passed", async () => {
    const { ada } = await desk();
    await ada.add_frame({
      title: 'Deep',
      start: '9',
      end: '17:30',
      buffer_minutes: 10,
      tag_affinity: 'code',
      energy_level: 'High',
    });
    await ada.add_routine({ title: 'Lunch', start: '12:00', end: '13:00' });
    await ada.add_task({ title: 'From the night before', start: '2031-03-04 03:00', duration_minutes: 390 });
    const [frame] = (await ada.get_day({ date: '2031-03-04' })).frames;
    expect([spans(frame.available_slots), frame.available_minutes, frame.energy_level]).toEqual([
      ['09:40-11:50', '13:10-17:30'],
      390,
      'high',
    ]);
    const { frames, now } = await ada.get_day();
    expect(frames[0].available_slots.map(({ start }) => start >= now)).toEqual([true]);
    expect((await ada.get_day({ date: 'yesterday' })).frames[0].available_minutes).toBe(0);

    await ada.update_frame({ frame: 'deep', start: '08:00', clear_fields: ['energy_level'] });
    await ada.update_routine({ routine: 'Lunch', clear_fields: ['start'] });
    for (const { message } of [
      await ada.refused.update_frame({ frame: 'deep', energy_level: 'low', clear_fields: 'energy_level' }),
      await ada.refused.update_routine({ routine: 'Lunch', start: '12:00', clear_fields: 'start' }),
    ])
      expect(message).toContain('is both given and in clear_fields');
    expect([(await ada.list_frames()).items[0].end, (await ada.list_routines()).items[0].all_day]).toEqual([
      '16:30',
      true,
    ]);
    await ada.delete_frame({ frame: frame.id });
    await ada.delete_routine({ routine: 'Lunch' });
    expect(await ada.get_day()).toMatchObject({ frames: [], blocks: [] });
  });

  test('on the nights when the clocks change, lengths are real and a skipped time is refused', async () => {
    const { ada } = await desk({ timezone: 'America/Denver' });
    await ada.add_frame({ title: 'Owl', start: '00:00', end: '04:00' });
    const minutes = async (date) => (await ada.get_day({ date })).frames[0].available_minutes;
    expect([await minutes('2031-03-08'), await minutes('2031-11-01')]).toEqual([180, 300]);
    await ada.add_task({ title: 'Across', start: '2031-03-09 01:30', duration_minutes: 60 });
    expect(spans((await ada.get_day({ date: '2031-03-08' })).blocks)).toEqual(['01:30-03:30']);
    for (const input of [{ start: '2031-03-09 02:30' }, { start: '02:30' }])
      expect((await ada.refused.schedule_task({ task: 1, ...input })).message).toContain('clocks go forward');
  });

  test.each([
    [{ date: '2031-02-30' }, 'not a date that exists'],
    [{ date: '03/04/2031' }, 'day first or month first'],
    [{ date: '2031-03-04 10:00' }, 'has a time'],
    [{ start: '2031-03-04' }, 'has no time'],
    [{ start: '2031-03-04 25:00' }, 'not a date that exists'],
    [{ start: '2031-03-04 10:00', date: '2031-03-05' }, 'Leave date out'],
    [{ start: '10:00', all_day: true }, 'Leave one out'],
    [{ bucket: 1, date: 'today' }, 'has no day'],
    [{ duration_minutes: 1441 }, '1440'],
    [{ date: 'today', timezone: 'Mars/Base' }, 'time zone'],
  ])('%j is refused', async (input, why) => {
    const { ada } = await desk();
    expect(await ada.refused.add_task({ title: 'x', ...input })).toMatchObject({
      code: 'validation',
      message: expect.stringContaining(why),
    });
  });
});

describe('repeating tasks', () => {
  test('each date is ticked, moved or deleted by itself, and a person edits the series', async () => {
    const { ada, agent, day } = await desk();
    await ada.add_task({ title: 'Water', date: day(-2), start: '08:00', repeat: 'daily' });
    const on = async (days) =>
      (await agent.get_day({ date: day(days) })).tasks.map(
        ({ title, done }) => `${title}${done ? ' ✓' : ''}`,
      );
    expect((await agent.get_day()).blocks).toMatchObject([{ type: 'recurring_task', ref: `T-1@${day(0)}` }]);
    for (const days of [0, 0, -2]) await agent.set_task_done({ task: `T-1@${day(days)}`, done: true });
    await agent.schedule_task({ task: `T-1@${day(1)}`, date: day(2) });
    await agent.delete_task({ task: `T-1@${day(3)}` });
    await ada.update_task({ task: 1, title: 'Water well' });
    expect(await Promise.all([-3, -2, -1, 0, 1, 2, 3, 4].map(on))).toEqual([
      [],
      ['Water ✓'],
      ['Water well'],
      ['Water ✓'],
      [],
      ['Water', 'Water well'],
      [],
      ['Water well'],
    ]);
    expect(await agent.get_stats()).toMatchObject({ planned: 3, done: 2, completion: 67 });
    expect((await agent.carry_over()).moved).toEqual([]);

    expect(await codeOf(agent.refused.set_task_done({ task: `T-1@${day(-3)}`, done: true }))).toBe(
      'not_found',
    );
    expect((await ada.refused.set_task_done({ task: 1, done: true })).message).toContain('T-1@YYYY-MM-DD');
    for (const refusal of [
      agent.refused.update_task({ task: 1, title: 'x' }),
      agent.refused.schedule_task({ task: 1, start: '09:00' }),
      agent.refused.delete_task({ task: 1 }),
      agent.refused.add_task({ title: 'x', repeat: 'daily' }),
    ])
      expect(await codeOf(refusal)).toBe('forbidden');
    await ada.update_task({ task: 1, status: 'done' });
    expect([await on(-1), await on(4)]).toEqual([['Water well'], []]);
  });

  test('one for agents joins the queue on each date, with its steps and its gate, and not while the last is open', async () => {
    const { ada, agent, day } = await desk();
    await ada.add_task({ title: 'Triage', repeat: 'daily', acceptance_criteria: ['Empty'] });
    await ada.add_task({ title: 'Read', parent: 1 });
    await ada.update_task({ task: 1, assignee: 'agent' });
    const { task } = await agent.next_task();
    expect(task).toMatchObject({
      series: 'T-1',
      date: day(0),
      steps: [{ title: 'Read' }],
      acceptance_criteria: [{ met: false }],
    });
    expect((await agent.refused.claim_task({ task: 1 })).message).toContain('repeats');

    async function nightBegins(start) {
      await ada.update_settings({ night_hours: { start } });
      await server.sweep();
    }
    const { decision } = await agent.propose_completion({ task: task.ref, summary: 'Done' });
    await nightBegins('14:00');
    expect((await agent.next_task()).task).toBeNull();
    await ada.decide({ decision: decision.ref, choice: 'accept' });
    await nightBegins('13:00');
    await nightBegins('12:30');
    expect((await ada.list_tasks({ ready: true })).items).toMatchObject([{ series: 'T-1', date: day(1) }]);
  });
});

describe('gates and privacy', () => {
  test("no day tool lets an agent close, drop, delay or hasten a person's work for agents", async () => {
    const { ada, agent, day } = await desk();
    const [plain, review, held, later, declined] = [
      await ada.queue('Plain', { agent_ok: true }),
      await ada.queue('In review'),
      await ada.queue('Held'),
      await ada.queue('Later', { date: day(5) }),
      await ada.queue('Declined'),
    ];
    const step = (await ada.add_task({ title: 'Step', parent: plain })).task.ref;
    const awaited = (await ada.add_task({ title: 'Sign first' })).task.ref;
    await ada.queue('Then ship', { depends_on: [awaited] });
    await agent.propose_completion({ task: review, summary: 'Trust me' });
    await agent.decline_task({ task: declined, reason: 'No' });
    await (await ada.agent('other')).claim_task({ task: held });
    const { task: proposed, decision } = await agent.add_task({
      title: 'Mine',
      assignee: 'agent',
      date: 'today',
    });
    await ada.decide({ decision: decision.ref, choice: 'reject' });

    const refusals = [
      ...[plain, review, held, declined, step].flatMap((task) => [
        agent.refused.set_task_done({ task, done: true }),
        agent.refused.delete_task({ task }),
      ]),
      agent.refused.delete_task({ task: awaited }),
      agent.refused.restore_task({ task: proposed.ref }),
      agent.refused.schedule_task({ task: plain, date: day(5) }),
      agent.refused.schedule_task({ task: plain, bucket: 1 }),
      agent.refused.schedule_task({ task: later, clear_fields: 'date' }),
      agent.refused.plan_day({ tasks: [later] }),
    ];
    expect(new Set(await Promise.all(refusals.map(codeOf)))).toEqual(new Set(['forbidden']));
    expect(await codeOf(agent.refused.schedule_task({ task: held, date: 'today' }))).toBe('conflict');
    expect((await agent.carry_over({ from: day(5), to: 'today' })).left).toMatchObject([{ ref: later }]);
    for (const task of [review, held])
      expect(await codeOf(ada.refused.set_task_done({ task, done: true }))).toBe('precondition_failed');
    expect((await agent.plan_day({ tasks: [plain, review] })).tasks).toMatchObject([
      { status: 'not_started' },
      { status: 'in_review' },
    ]);
  });

  test("a task is on its assignee's day, and notes, rituals and routines are their person's alone", async () => {
    const { ada, agent } = await desk();
    const bob = await ada.member('bob', 'owner');
    await ada.add_project({ title: 'Shop' });
    const { note } = await agent.add_note({ text: 'SECRET thought' });
    await ada.set_daily_note({ text: 'SECRET page' });
    const { ritual } = await ada.add_ritual({ label: 'SECRET ritual' });
    await ada.add_routine({ title: 'SECRET therapy', start: '10:00', end: '11:00' });
    await bob.add_task({ title: 'For Ada', assignee: 'Ada', project: 'Shop', date: 'today' });
    expect([titles(await ada.get_day()), titles(await bob.get_day())]).toEqual([['For Ada'], []]);
    expect((await agent.search({ query: 'secret', kind: 'note' })).items).toMatchObject([
      { text: 'SECRET page' },
      { id: note.id, by_agent: true },
    ]);

    for (const other of [
      bob,
      await bob.agent('his', { tools: ['work', 'day'] }),
      await ada.agent('worker'),
      await ada.agent('bound', { tools: ['work', 'day'], project: 'Shop' }),
    ]) {
      const results = [];
      for (const [name, input] of [
        ['get_day'],
        ['get_week'],
        ['get_stats'],
        ['list_notes'],
        ['list_rituals'],
        ['list_routines'],
        ['get_activity'],
        ['search', { query: 'secret' }],
        ['delete_note', { note: note.id }],
        ['check_ritual', { ritual: ritual.id, done: true }],
        ['set_task_done', { task: 1, done: true }],
        ['plan_day', { tasks: ['T-1'] }],
        ['add_task', { title: 'x', assignee: 'Ada', start: '10:00' }],
      ])
        results.push(await other.send(name, input ?? {}));
      expect(JSON.stringify(results)).not.toContain('SECRET');
      expect(results.slice(-5).map(({ error }) => error?.code)).toEqual([
        ...Array(4).fill(expect.stringMatching(/not_found|forbidden/)),
        'routine_conflict',
      ]);
    }
  });

  test('list_people is a tool only where there is more than one person', async () => {
    const { ada, agent } = await desk();
    const { mcp } = await mcpClient(server.url, agent.key, 'legacy');
    const listed = async () => (await mcp.listTools()).tools.some(({ name }) => name === 'list_people');
    expect(await listed()).toBe(false);
    await ada.member('bob');
    expect(await listed()).toBe(true);
  });
});

describe('rituals and notes', () => {
  test('whatever is ticked and unticked, in any order, gives the streaks and the consistency of the days that are left', async () => {
    const ticks = fc.array(
      fc.tuple(fc.integer({ min: -9, max: 0 }), fc.constantFrom(true, true, true, false)),
      { minLength: 8, maxLength: 25 },
    );
    const property = fc.property(ticks, fc.constantFrom(1, 15), async (ticks, hour) => {
      const { ada, day } = await desk({ timezone: zoneWhereItIs(hour) });
      await ada.add_ritual({ label: 'Walk' });
      const done = new Set();
      for (const [days, tick] of ticks) {
        await ada.check_ritual({ ritual: 'walk', done: tick, date: day(days) });
        done[tick ? 'add' : 'delete'](days);
      }
      const run = (days) => (done.has(days) ? 1 + run(days - 1) : 0);
      const first = Math.min(0, ...ticks.filter(([, tick]) => tick).map(([days]) => days));
      expect((await ada.get_stats({ days: 30 })).rituals).toMatchObject([
        {
          streak: run(0) || run(-1),
          best_streak: Math.max(0, ...[...done].map(run)),
          done: done.size,
          days: -first + Number(done.has(0)),
        },
      ]);
      expect((await ada.get_day({ date: day(-4) })).rituals).toMatchObject([
        { done: done.has(-4), streak: run(-4) },
      ]);
    });
    await fc.assert(property, { numRuns: 10 });
  });

  test('twelve are active at most, no tick lies ahead, and an archived one keeps its history', async () => {
    const { agent } = await desk();
    for (let count = 1; count <= 12; count++) await agent.add_ritual({ label: `R${count}` });
    expect([
      await codeOf(agent.refused.add_ritual({ label: 'r1' })),
      await codeOf(agent.refused.add_ritual({ label: 'R13' })),
    ]).toEqual(['conflict', 'precondition_failed']);
    expect(
      (await agent.refused.check_ritual({ ritual: 'R1', done: true, date: 'tomorrow' })).message,
    ).toContain('still to come');
    expect((await agent.check_ritual({ ritual: 'R1', done: true, date: 'yesterday' })).ritual).toMatchObject({
      done: true,
      streak: 1,
    });
    await agent.archive_ritual({ ritual: 'R1' });
    expect([
      (await agent.list_rituals()).total,
      (await agent.get_day({ date: 'yesterday' })).rituals[0].done,
    ]).toEqual([11, true]);
    expect((await agent.add_ritual({ label: 'R1' })).ritual.streak).toBe(1);
  });

  test('notes are listed in pages, and a page that was written meanwhile is not overwritten', async () => {
    const { ada, day } = await desk();
    for (const [text, days] of [
      ['b', 0],
      ['a', -1],
      ['c', 0],
    ])
      await ada.add_note({ text, date: day(days) });
    const first = await ada.list_notes({ limit: 2 });
    const rest = await ada.list_notes({ limit: 2, cursor: first.next_cursor });
    expect([...first.items, ...rest.items].map(({ text }) => text)).toEqual(['c', 'b', 'a']);
    await ada.delete_note({ note: first.items[0].id });
    expect((await ada.search({ query: 'c' })).total).toBe(0);
    expect((await ada.refused.list_notes({ from: day(-400), to: day(0) })).message).toContain('366');

    const { base } = (await ada.get_day()).daily_note;
    await ada.set_daily_note({ text: 'From the phone', base });
    expect(await codeOf(ada.refused.set_daily_note({ text: 'From the laptop', base }))).toBe('note_changed');
    expect(await ada.get_day()).toMatchObject({
      daily_note: { text: 'From the phone' },
      notes: [{ text: 'b' }],
    });
  });
});

test('undo takes back all that an agent did to a day, but for what the person has touched since', async () => {
  const { ada, agent, day } = await desk();
  await ada.plan_day({ tasks: ['One', 'Two', 'Three'] });
  await ada.add_task({ title: 'Water', repeat: 'daily' });
  await ada.add_task({ title: 'Binned', date: 'today' });
  await ada.delete_task({ task: 5 });
  const { note } = await ada.add_note({ text: 'Mine' });
  for (const label of ['Walk', 'Read']) await ada.add_ritual({ label });
  const state = async () => {
    const { tasks, rituals, notes } = await ada.get_day();
    return { tasks: tasks.map(({ title, done, start }) => [title, done, start]), rituals, notes };
  };
  const before = await state();

  const { run } = await agent.start_run();
  await agent.schedule_task({ task: 1, start: `${day(1)} 09:00` });
  await agent.set_task_done({ task: 2, done: true });
  await agent.delete_task({ task: 3 });
  await agent.restore_task({ task: 5 });
  await agent.set_task_done({ task: `T-4@${day(0)}`, done: true });
  await agent.plan_day({ tasks: ['Extra'] });
  await agent.add_note({ text: 'Theirs' });
  await agent.delete_note({ note: note.id });
  await agent.check_ritual({ ritual: 'Walk', done: true });
  await agent.archive_ritual({ ritual: 'Read' });
  await agent.add_ritual({ label: 'Swim' });
  await agent.add_ritual({ label: 'Kept' });
  const { ritual: kept } = await ada.check_ritual({ ritual: 'Kept', done: true });

  expect((await ada.undo({ run: run.ref })).skipped).toMatchObject([
    { what: 'Added a ritual', why: 'Ada has changed the ritual since.' },
  ]);
  expect(await state()).toEqual({ ...before, rituals: [...before.rituals, kept] });
});

test('the week starts on the first weekday that the person chose', async () => {
  const { ada } = await desk();
  await ada.update_settings({ week_starts_on: 'Sunday' });
  await ada.add_task({ title: 'Bins', date: '2031-03-01', repeat: 'FREQ=WEEKLY;BYDAY=TU,SA' });
  const { from, days } = await ada.get_week({ date: '2031-03-05' });
  expect([from, weekdayOf(from), days.map(({ progress }) => progress.total).join('')]).toEqual([
    '2031-03-02',
    'sunday',
    '0010001',
  ]);
});

test('a day in the terminal', async () => {
  const { ada, today } = await desk();
  const cli = cliFor(server, ada);
  await ada.plan_day({ tasks: ['Left over'], date: 'yesterday' });
  await ada.add_ritual({ label: 'Walk' });
  await Promise.all([
    cli.text('carry'),
    cli.text('ritual', 'walk'),
    cli.text('note', 'Ask', 'Bo'),
    cli.text('add', 'Water', '--repeat', 'daily'),
  ]);
  await Promise.all([
    cli.text('schedule', 'T-1', '--start', '16:00', '--minutes', '45'),
    cli.text('done', `T-2@${today}`),
  ]);
  expect(await cli.text('today')).toMatch(
    /1 of 2 done\n· T-1 +Left over +16:00\n✓ T-3 +Water\n\nBlocks\n16:00–16:45 +Left over.*✓ Walk.*Ask Bo/s,
  );
});
