import { afterEach, describe, expect, test, vi } from 'vitest';
import { readMoment } from '../../src/core/dates-in-words.ts';
import { DayClock } from '../../src/core/day-clock.ts';
import { localTime } from '../../src/core/local-time.ts';
import { inNightHours, nightOf } from '../../src/features/runs/night.ts';

afterEach(() => vi.unstubAllEnvs());

const NOWS = [
  ['America/Denver', '2027-03-14T08:30:00Z'],
  ['America/Denver', '2027-11-07T07:30:00Z'],
  ['Asia/Kolkata', '2027-06-01T18:20:00Z'],
  ['Pacific/Auckland', '2027-04-03T13:30:00Z'],
  ['Pacific/Auckland', '2027-09-25T13:30:00Z'],
];

describe.each(['UTC', 'America/Denver', 'Pacific/Auckland'])('on a machine in %s', (machine) => {
  test.each(NOWS)('"in one hour" is one hour on, in %s at %s', (zone, at) => {
    vi.stubEnv('TZ', machine);
    const now = new Date(at);
    expect(readMoment('due', 'in one hour', zone, now).at - now).toBe(3_600_000);
    expect(readMoment('due', 'in 90 minutes', zone, now).at - now).toBe(5_400_000);
    const clock = new DayClock({ timezone: zone, settings: {} }, zone, now);
    const spans = ['now', 'in 30min', 'in 2h', 'in 3 hrs'].map(
      (text) => clock.moment('start', text).at - now,
    );
    expect(spans).toEqual([0, 1_800_000, 7_200_000, 10_800_000]);
  });

  test.each([
    ['friday 17:00', '2027-03-19 17:00'],
    ['Tomorrow 2:30am', '2027-03-14 02:30', 'Asia/Kolkata'],
    ['2027-03-14 02:30', '2027-03-14 02:30', 'Asia/Kolkata'],
    ['2027-07-01T09:00', '2027-07-01 09:00'],
    ['2027-07-01T15:00:00Z', '2027-07-01 09:00'],
    ['friday 5.10pm', '2027-03-19 17:10'],
    ['5 April 2027', '2027-04-05 23:59'],
    ['25/12/2027', '2027-12-25 23:59'],
    ['in 3 days', '2027-03-16 23:59'],
  ])('%s is %s', (text, expected, zone = 'America/Denver') => {
    vi.stubEnv('TZ', machine);
    expect(localTime(readMoment('due', text, zone, new Date('2027-03-13T18:00:00Z')).at, zone)).toBe(
      expected,
    );
  });
});

test.each([
  ['01/02/2027', 'day first or month first'],
  ['1.2.27', 'day first or month first'],
  ['2027-13-01', 'not a date that exists'],
  ['2027-02-29', 'not a date that exists'],
  ['friday or so', 'not a date that exists'],
  ['2027-03-14 02:30', 'skipped when the clocks go forward'],
])('%s is refused', (text, why) => {
  expect(() => readMoment('due', text, 'America/Denver')).toThrow(why);
});

test('a night runs from local noon to noon, through midnight and a change of the clocks', () => {
  const person = { timezone: 'America/Denver', settings: {} };
  const nights = ['13T18:59', '13T19:00', '14T07:00', '14T17:59', '14T18:00'].map((at) =>
    nightOf(person, new Date(`2027-03-${at}Z`)),
  );
  expect(nights).toEqual(['2027-03-12', '2027-03-13', '2027-03-13', '2027-03-13', '2027-03-14']);
  const inside = ['14T04:59', '14T05:00', '14T12:59', '14T13:00'].map((at) =>
    inNightHours(person, new Date(`2027-03-${at}Z`)),
  );
  expect(inside).toEqual([false, true, true, false]);
});
