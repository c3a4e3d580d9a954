import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { localTime } from '../../../../src/core/local-time.ts';
import {
  isBriefDue,
  isQuiet,
  morningAfter,
  mustWait,
  nextLook,
} from '../../../../src/features/notifications/slack/hours.ts';

const HOUR = 3_600_000;
const CHANGES = [
  ['America/Denver', '2027-03-14T09:00Z'],
  ['America/Denver', '2027-11-07T08:00Z'],
  ['Pacific/Auckland', '2027-04-03T14:00Z'],
  ['Pacific/Auckland', '2027-09-25T14:00Z'],
  ['Asia/Kolkata', '2027-06-01T00:00Z'],
];
const time = fc
  .tuple(
    fc.oneof(fc.integer({ min: 1, max: 3 }), fc.integer({ min: 0, max: 23 })),
    fc.constantFrom('00', '30'),
  )
  .map(([hour, minute]) => `${String(hour).padStart(2, '0')}:${minute}`);
const hours = fc.record({ start: time, end: time });
const scene = fc
  .record({
    change: fc.constantFrom(...CHANGES),
    minutes: fc.integer({ min: -1800, max: 120 }),
    night_hours: hours,
    morning_brief: time,
    quiet_hours: fc.option(
      hours.filter(({ start, end }) => start !== end),
      { nil: undefined },
    ),
  })
  .map(({ change: [timezone, at], minutes, ...settings }) => ({
    person: { timezone, settings },
    from: new Date(Date.parse(at) + minutes * 60_000),
  }));

/** The moments at which the sweeper looks, over three days. */
function* looks(person, from) {
  for (let now = nextLook(person, from); now - from < 72 * HOUR; now = nextLook(person, now)) yield now;
}

test('one brief falls due each day, across both changes of the clocks', async () => {
  await fc.assert(
    fc.property(scene, ({ person, from }) => {
      const briefs = [from];
      for (const now of looks(person, from)) if (isBriefDue(person, briefs.at(-1), now)) briefs.push(now);
      const gaps = briefs.slice(2).map((at, index) => (at - briefs[index + 1]) / HOUR);
      expect(gaps.length).toBeGreaterThan(0);
      for (const gap of gaps) expect([23, 24, 25]).toContain(gap);
    }),
    { numRuns: 60 },
  );
});

test('whatever is held is let go at a look within two days, and never in quiet hours', async () => {
  await fc.assert(
    fc.property(scene, fc.constantFrom('question', 'completion'), ({ person, from }, kind) => {
      const held = (now) => mustWait(person, { kind, created_at: from }, now);
      const released = [from, ...looks(person, from)].find((now) => !held(now));
      expect(released - from).toBeLessThan(50 * HOUR);
      expect(isQuiet(person, released)).toBe(false);
      if (kind === 'question' && !isQuiet(person, from)) expect(released).toBe(from);
    }),
    { numRuns: 60 },
  );
});

test.each([
  [{}, '23:00', '01-02 08:00'],
  [{}, '07:30', '01-01 07:30'],
  [{ morning_brief: null }, '02:00', '01-01 07:00'],
  [{ morning_brief: '06:00' }, '05:00', '01-01 06:00'],
  [{ morning_brief: '06:00' }, '06:30', '01-01 07:00'],
  [{ night_hours: { start: '00:00', end: '00:00' } }, '15:00', '01-02 08:00'],
  [{ night_hours: { start: '00:00', end: '00:00' }, morning_brief: null }, '15:00', '01-01 15:00'],
])('with %j, work that ends at %s is told on %s', (settings, ended, told) => {
  const timezone = 'Asia/Kolkata';
  const at = morningAfter({ timezone, settings }, new Date(`2027-01-01T${ended}+05:30`));
  expect(localTime(at, timezone)).toBe(`2027-${told}`);
});
