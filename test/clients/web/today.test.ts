import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { inLanes } from '../../../src/clients/web/pages/today/lanes.ts';
import { event, ics } from '../../features/planner/calendars/files.ts';
import { button, faultsOf, sees, useBrowser, WIDTHS } from '../../support/control-room.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const { open } = useBrowser();

const DATE = '2099-01-05';

async function pointOf(locator, down = 0.5) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + Math.min(width / 2, 60), y: y + height * down };
}

/** A mouse, or on a phone a finger. `drag` passes over each stop, which is found only when its turn comes. */
async function handOn(page, phone) {
  const input = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => input.send('Input.dispatchTouchEvent', { type, touchPoints });
  const glide = ({ x, y }) => (phone ? touch('touchMove', { x, y }) : page.mouse.move(x, y));
  return async function drag(from, ...stops) {
    await from.hover();
    const start = await pointOf(from);
    if (phone) await touch('touchStart', start);
    else
      await page.mouse
        .move(start.x, start.y)
        .then(() => page.mouse.down())
        .then(() => glide({ ...start, x: start.x + 6 }));
    await page.locator('.in-hand').waitFor({ state: 'attached' });
    for (const [find, shows] of stops) {
      const point = await find();
      // A finger's first few pixels are not reported.
      await glide({ ...point, x: point.x + 25 });
      await glide(point);
      await shows.waitFor();
    }
    await (phone ? touch('touchEnd') : page.mouse.up());
    await page.locator('.in-hand').waitFor({ state: 'detached' });
  };
}

test('blocks that overlap in time never cover each other, and one that is alone has the whole width', async () => {
  const stretch = fc.tuple(fc.nat(40), fc.nat(10)).map(([from, more]) => ({ from, to: from + 1 + more }));
  await fc.assert(
    fc.property(fc.array(stretch), (stretches) => {
      const placed = inLanes(stretches);
      return placed.every((a) => {
        const beside = placed.filter((b) => b !== a && a.from < b.to && b.from < a.to);
        const apart = beside.every((b) => b.lanes === a.lanes && b.lane !== a.lane);
        return apart && a.lane < a.lanes && (beside.length > 0 || a.lanes === 1);
      });
    }),
  );
});

describe.each(WIDTHS)('at %i px', (width) => {
  const phone = width < 500;
  const pane = (page, name) => phone && button(page.locator('.day-tabs'), name).click();
  const row = (page, title) => page.locator('.day-row-text', { hasText: title });

  test('a day is planned: tasks are carried over, added, ordered, ticked and given away, and a ritual is ticked', async () => {
    const ada = await server.workspace();
    await ada.add_task({ title: 'Left over', date: 'yesterday' });
    await ada.add_task({ title: 'Idea' });
    await ada.add_ritual({ label: 'Walk' });
    await ada.check_ritual({ ritual: 'Walk', date: 'yesterday', done: true });
    const page = await open(ada, width);
    const titles = async () => (await ada.get_day()).tasks.map(({ title }) => title);
    await page.getByRole('link', { name: 'Today' }).click();
    await button(page, 'Carry over').click();
    await page.getByText('left from yesterday').waitFor({ state: 'hidden' });
    await page.getByLabel('Add a task').fill('Write');
    await page.keyboard.press('Enter');
    await row(page, 'Write').waitFor();
    await pane(page, 'Unplanned');
    await button(page, 'Put Idea on this day').click();
    await pane(page, 'List');
    await sees(page, '0 of 3');

    await page.getByRole('checkbox', { name: 'Write' }).click();
    await page.getByRole('checkbox', { name: 'Walk' }).click();
    await sees(page, '2 days');
    await button(page, 'Actions for Left over').click();
    await page.getByRole('menuitem', { name: 'Give to agents' }).click();
    await page.getByRole('img', { name: 'Given to agents' }).waitFor();
    const drag = await handOn(page, phone);
    await drag(row(page, 'Idea'), [
      () => pointOf(row(page, 'Left over'), 0.2),
      page.locator('[data-displaced]', { hasText: 'Left over' }),
    ]);
    await expect.poll(titles).toEqual(['Idea', 'Left over', 'Write']);
    expect(await ada.get_day()).toMatchObject({
      tasks: [{ done: false }, { assignee: 'agent' }, { done: true }],
      rituals: [{ done: true, streak: 2 }],
    });

    await button(page, 'Write about the day').click();
    await page.getByRole('textbox', { name: "The day's page" }).fill('Mine');
    await ada.set_daily_note({ text: 'Theirs' });
    await button(page, 'Save').click();
    await sees(page, 'has changed since you read it');
    expect(await faultsOf(page)).toEqual([]);
    await button(page, 'Keep both').click();
    await button(page, 'Save').click();
    await expect.poll(async () => (await ada.get_day()).daily_note.text).toBe('Theirs\n\nMine');
  });

  test('a task is dragged onto the timeline, moved and resized, and goes back from over a routine', async () => {
    const ada = await server.workspace();
    await ada.add_task({ title: 'Report' });
    await ada.add_routine({ title: 'Lunch', start: '13:00', end: '14:00' });
    await ada.add_frame({ title: 'Focus', start: '09:00', end: '13:00' });
    await ada.add_calendar({
      name: 'Work',
      ics: ics(event('SUMMARY:Standup', 'DTSTART:20990105T090000', 'DURATION:PT30M')),
    });
    const page = await open(ada, width, `/today?date=${DATE}`, { colorScheme: 'dark' });
    const drag = await handOn(page, phone);
    const block = page.locator('.block', { hasText: 'Report' });
    const at = (hour, times) => [
      () => pointOf(page.locator('.hours-column'), (hour - 4) / 24),
      page.locator('.ghost', { hasText: times }),
    ];
    async function isAt(start, duration_minutes) {
      await expect
        .poll(async () => (await ada.get_day({ date: DATE })).tasks)
        .toMatchObject([{ start: `${DATE} ${start}`, duration_minutes }]);
      await block.getByText(`${start}–`).waitFor();
    }

    await pane(page, 'Unplanned');
    const across = [
      () => pointOf(button(page.locator('.day-tabs'), 'Timeline')),
      block.or(page.getByText('Standup')),
    ];
    await drag(row(page, 'Report'), ...(phone ? [across] : []), at(10.1, '10:00–10:30'));
    await isAt('10:00', 30);
    await sees(page, 'Focus · 2 h 30 min free');
    await drag(block.locator('.block-edge'), at(11, '10:00–11:00'));
    await isAt('10:00', 60);
    await drag(block, at(11.5, '11:00–12:00'));
    await isAt('11:00', 60);
    await drag(block, at(13, '12:30–13:30'));
    await sees(page, 'That overlaps the routine "Lunch"');
    await isAt('11:00', 60);
    expect(await faultsOf(page)).toEqual([]);
    await button(page, 'Dismiss').click();

    await block.getByRole('button').press('ArrowUp');
    await page.keyboard.press('Shift+ArrowDown');
    await isAt('10:45', 75);
    await page.keyboard.press('Enter');
    await page.getByLabel('Time', { exact: true }).fill('14:00');
    await page.keyboard.press('Enter');
    await isAt('14:00', 75);

    await page.getByRole('button', { name: 'Week', exact: true }).click();
    const next = page.locator('.week-day').nth(1);
    await drag(button(page.locator('main'), 'Report'), [
      () => pointOf(next),
      next.and(page.locator('[data-over]')),
    ]);
    await expect.poll(async () => (await ada.get_task({ task: 1 })).task.date).toBe('2099-01-06');
    expect(await faultsOf(page)).toEqual([]);
  });
});

test('routines, frames and calendars are set up, and a task is placed from its own page', async () => {
  const ada = await server.workspace();
  await ada.queue('Audit');
  const page = await open(ada, 390);
  await button(page, 'More').click();
  await page.getByRole('link', { name: 'Settings' }).click();
  for (const [section, title, from, until] of [
    ['Routines', 'Lunch', '12:00', '13:00'],
    ['Frames', 'Focus', '09:00', '13:00'],
  ]) {
    await page.getByRole('link', { name: section }).click();
    await sees(page, `You have no ${section.toLowerCase()} yet`);
    for (const [label, value] of [
      ['Title', title],
      ['From', from],
      ['Until', until],
    ])
      await page.getByLabel(label).fill(value);
    await button(page, 'Add the').click();
    await button(page, 'Edit').click();
    await page.getByRole('dialog').getByLabel('Fri').uncheck();
    await button(page, 'Save').click();
    await sees(page, `Mon, Tue, Wed, Thu, ${from}–${until}`);
  }
  await page.getByRole('link', { name: 'Calendars' }).click();
  await button(page, 'A file').click();
  await page.getByLabel('Name', { exact: true }).fill('Work');
  const buffer = Buffer.from(ics(event('DTSTART:20990105T090000', 'DURATION:PT1H')));
  await page.getByLabel('File').setInputFiles({ name: 'work.ics', mimeType: 'text/calendar', buffer });
  await button(page, 'Add the calendar').click();
  await sees(page, '1 event');
  expect(await faultsOf(page)).toEqual([]);
  expect((await ada.get_day({ date: DATE })).frames).toMatchObject([{ available_minutes: 120 }]);

  await page.goto(`${server.url}/t/T-1`);
  for (const [field, value, shown] of [
    ['date', DATE, 'agents wait for that day'],
    ['time', '15:00', '15:00'],
    ['repeats', 'weekdays', 'This is a series'],
  ]) {
    await button(page, `Edit ${field}`).click();
    await page.keyboard.insertText(value);
    await page.keyboard.press('Enter');
    await button(page, `Edit ${field}`).waitFor();
    await sees(page, shown);
  }
  expect((await ada.get_day({ date: '2099-01-06' })).tasks).toMatchObject([
    { series: 'T-1', start: '2099-01-06 15:00' },
  ]);
});
