// The rules of time by themselves, in several zones and across both changes of the clocks.
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { WEEKDAYS } from '../../../../db/shapes.ts';
import { addDays, DayClock, datesFrom, overlap, weekdayOf } from '../../../../src/core/day-clock.ts';
import { agentsBegin, agentsDay } from '../../../../src/features/planner/schedule/agents-day.ts';
import { freeSlots } from '../../../../src/features/planner/schedule/frame.ts';
import { occurrences, readRule } from '../../../../src/features/planner/schedule/recurrence.ts';
import { timesOf } from '../../../../src/features/planner/schedule/weekly.ts';

const MINUTE = 60_000;
const CHANGES = [
  ['America/Denver', '2027-03-14T09:00Z'],
  ['America/Denver', '2027-11-07T08:00Z'],
  ['Pacific/Auckland', '2027-04-03T14:00Z'],
  ['Pacific/Auckland', '2027-09-25T14:00Z'],
  ['America/Santiago', '2027-09-05T04:00Z'],
  ['Australia/Lord_Howe', '2027-04-03T15:00Z'],
  ['Asia/Kolkata', '2027-06-01T00:00Z'],
];
const timeAt = (minute) => new Date(minute * MINUTE).toISOString().slice(11, 16);
const time = fc.integer({ min: 0, max: 47 }).map((half) => timeAt(half * 30));
const scene = fc
  .record({
    change: fc.constantFrom(...CHANGES),
    minutes: fc.oneof(fc.integer({ min: -1500, max: 1500 }), fc.integer({ min: -130, max: 130 })),
    day_starts_at: fc.constantFrom('04:00', '04:00', '00:00', '01:30', '02:30', '12:00'),
    start: time,
  })
  .map(({ change: [timezone, at], minutes, day_starts_at, start }) => {
    const person = { timezone, settings: { day_starts_at, night_hours: { start, end: '07:00' } } };
    const now = new Date(Date.parse(at) + minutes * MINUTE);
    return { person, now, clock: new DayClock(person, undefined, now) };
  });

/** What the zone's clocks show, by another road than the product's. */
const shown = (ms, timeZone) => new Date(ms).toLocaleString('sv', { timeZone }).slice(0, 16);

test('each moment is in exactly one day, and days follow each other without a gap', async () => {
  await fc.assert(
    fc.property(scene, ({ clock, now }) => {
      const { start, end } = clock.spanOf(clock.today);
      expect(start <= now && now < end).toBe(true);
      expect(clock.spanOf(addDays(clock.today, 1)).start).toBe(end);
      expect([clock.dayOf(new Date(start - 1)), clock.dayOf(new Date(end - 1))]).toEqual([
        addDays(clock.today, -1),
        clock.today,
      ]);
      expect(Math.abs(end - start - 1440 * MINUTE)).toBeLessThanOrEqual(60 * MINUTE);
    }),
  );
});

test('until 04:00 on the local clocks it is still the day before, and words count from that day', async () => {
  await fc.assert(
    fc.property(scene, ({ person: { timezone }, now }) => {
      const clock = new DayClock({ timezone, settings: {} }, undefined, now);
      const [date, wall] = shown(now, timezone).split(' ');
      expect(clock.today).toBe(wall < '04:00' ? addDays(date, -1) : date);
      expect(['today', 'Tomorrow', 'yesterday'].map((word) => clock.date('date', word))).toEqual(
        [0, 1, -1].map((days) => addDays(clock.today, days)),
      );
    }),
  );
});

test("for agents a day begins at most a night before the person's, and never after it", async () => {
  await fc.assert(
    fc.property(scene, ({ person, now, clock }) => {
      const day = agentsDay(person, now);
      expect([clock.today, addDays(clock.today, 1)]).toContain(day);
      expect(agentsBegin(person, day) <= now && now < agentsBegin(person, addDays(day, 1))).toBe(true);
    }),
  );
});

test('a routine keeps its time on the clocks, on its own weekdays only', async () => {
  const routine = fc.record({ days: fc.subarray([...WEEKDAYS]), start_time: time, end_time: time });
  await fc.assert(
    fc.property(scene, routine, ({ clock }, routine) => {
      const day = clock.spanOf(clock.today);
      const spans = timesOf(clock, routine, clock.today, day);
      const { days, start_time, end_time } = routine;
      // Hours that the clocks skip or repeat are left to the examples.
      for (let ms = day.start; ms < day.end; ms += 30 * MINUTE) {
        const [date, wall] = shown(ms, clock.timezone).split(' ');
        if (wall < '03:30') continue;
        const began = wall >= start_time ? date : addDays(date, -1);
        const within =
          start_time < end_time
            ? wall >= start_time && wall < end_time
            : wall >= start_time || wall < end_time;
        expect(spans.some((span) => span.start <= ms && ms < span.end)).toBe(
          within && days.includes(weekdayOf(began)),
        );
      }
    }),
    { numRuns: 60 },
  );
});

test('free slots are exactly the minutes to come that no block or buffer covers', async () => {
  const block = fc.tuple(fc.integer({ min: -100, max: 700 }), fc.integer({ min: 1, max: 200 }));
  await fc.assert(
    fc.property(
      scene,
      fc.array(block, { maxLength: 8 }),
      fc.constantFrom(0, 5, 45),
      ({ clock, now }, blocks, buffer) => {
        const window = {
          start: clock.instant(clock.today, 1320),
          end: clock.instant(addDays(clock.today, 1), 360),
        };
        const busy = blocks.map(([from, minutes]) => ({
          start: window.start + from * MINUTE,
          end: window.start + (from + minutes) * MINUTE,
        }));
        const slots = freeSlots(window, busy, buffer, now.getTime());
        const [found, expected] = [[], []];
        for (let start = window.start - 5 * MINUTE; start < window.end + 5 * MINUTE; start += MINUTE) {
          const padded = { start: start - buffer * MINUTE, end: start + (1 + buffer) * MINUTE };
          found.push(slots.filter((slot) => slot.start <= start && start < slot.end).length);
          expected.push(
            Number(
              start >= now &&
                start >= window.start &&
                start < window.end &&
                !busy.some((span) => overlap(span, padded)),
            ),
          );
        }
        expect(found.join('')).toBe(expected.join(''));
        expect(slots.every((slot, index) => index === 0 || slots[index - 1].end < slot.start)).toBe(true);
      },
    ),
  );
});

test('a series falls on the dates that its rule names, wherever one starts to look', async () => {
  const rule = fc.record({
    freq: fc.constantFrom('DAILY', 'WEEKLY', 'MONTHLY'),
    interval: fc.integer({ min: 1, max: 4 }),
    weekdays: fc.subarray([0, 1, 2, 3, 4, 5, 6], { minLength: 1 }),
    count: fc.option(fc.integer({ min: 1, max: 40 })),
  });
  await fc.assert(
    fc.property(
      rule,
      fc.integer({ min: 0, max: 400 }),
      fc.integer({ min: 0, max: 300 }),
      ({ freq, interval, weekdays, count }, begins, skip) => {
        const first = addDays('2027-01-01', begins);
        const weekday = (date) => (new Date(date).getUTCDay() + 6) % 7;
        const month = (date) => Number(date.slice(0, 4)) * 12 + Number(date.slice(5, 7));
        const falls = {
          DAILY: (_, days) => days % interval === 0,
          WEEKLY: (date, days) =>
            Math.floor((days + weekday(first)) / 7) % interval === 0 && weekdays.includes(weekday(date)),
          MONTHLY: (date) =>
            (month(date) - month(first)) % interval === 0 && date.slice(8) === first.slice(8),
        }[freq];
        const all = datesFrom(first, 400)
          .filter(falls)
          .slice(0, count ?? undefined);
        const byDay = `;BYDAY=${weekdays.map((day) => WEEKDAYS[day].slice(0, 2).toUpperCase())}`;
        const text = `FREQ=${freq};INTERVAL=${interval}${freq === 'WEEKLY' ? byDay : ''}${count ? `;COUNT=${count}` : ''}`;
        const [from, to] = [addDays(first, skip), addDays(first, skip + 60)];
        expect(occurrences(text, first, from, to)).toEqual(all.filter((date) => date >= from && date <= to));
      },
    ),
  );
});

test.each([
  ['Weekdays', '2027-01-04'],
  ['rrule:freq=monthly; byday=-1fr;', '2027-01-29'],
  ['FREQ=DAILY;UNTIL=20270102T235959Z', '2027-01-02'],
  ['FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=29', '2028-02-29'],
])('the rule %j first falls on %s', (text, date) => expect(readRule(text, '2027-01-02').dates[0]).toBe(date));

test.each([
  ['FREQ=SECONDLY', 'not a rule of days'],
  ['FREQ=DAILY;BYHOUR=9', 'not a rule of days'],
  ['FREQ=DAILY;INTERVAL=0', 'not a rule of days'],
  ['FREQ=DAILY;FREQ=WEEKLY', 'not a rule of days'],
  ['constructor', 'not a rule of days'],
  ['FREQ=DAILY;UNTIL=20271345', 'not a valid RRULE'],
  ['FREQ=DAILY;BYMONTH=2;BYMONTHDAY=31', 'has no date'],
])('the rule %j is refused', (text, why) => expect(() => readRule(text, '2027-01-02')).toThrow(why));
