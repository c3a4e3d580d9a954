import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSchedule } from '../../../src/clients/runner/loop/schedule.ts';
import { SpendTracker } from '../../../src/clients/runner/loop/spend-tracker.ts';
import { JsonLines, Tail } from '../../../src/clients/runner/process/output.ts';

test('a nightly schedule wakes once a day, across both changes of the clocks', async () => {
  const changes = [
    ['America/Denver', '2027-03-14'],
    ['America/Denver', '2027-11-07'],
    ['Europe/Berlin', '2027-03-28'],
    ['Europe/Berlin', '2027-10-31'],
    ['Pacific/Auckland', '2027-04-04'],
    ['Pacific/Auckland', '2027-09-26'],
  ];
  const [hours, minutes] = [fc.integer({ min: 0, max: 4 }), fc.constantFrom(0, 30, 59)];
  await fc.assert(
    fc.property(
      fc.constantFrom(...changes),
      hours,
      minutes,
      fc.nat(180),
      ([timeZone, day], hour, minute, worked) => {
        const schedule = readSchedule(`${minute} ${hour} * * *`, timeZone);
        const days = [];
        for (let at = new Date(Date.parse(day) - 2 * 86_400_000); days.length < 4; ) {
          const wake = schedule.after(at);
          days.push(Date.parse(wake.toLocaleDateString('sv', { timeZone })) / 86_400_000);
          at = new Date(wake.getTime() + worked * 60_000);
        }
        expect(days.map((date) => date - days[0])).toEqual([0, 1, 2, 3]);
      },
    ),
  );
});

test('a schedule is read as people write it, or refused', () => {
  const read = {
    '01:00': '0 1 * * *',
    ' 1AM ': '0 1 * * *',
    '12:30 am': '30 0 * * *',
    '11.15pm': '15 23 * * *',
    '0  1 * * mon-fri': '0 1 * * mon-fri',
    '@daily': '@daily',
  };
  for (const [given, text] of Object.entries(read)) expect(readSchedule(given).text).toBe(text);
  for (const given of ['', '1', '0 1', '25:00', 'tonight', '0 1 31 2 *', '0 1 * * * * *'])
    expect(() => readSchedule(given), given).toThrow(/cannot be read/);
});

test('lines of JSON are found wherever the chunks are cut', async () => {
  const line = fc.oneof(
    fc.record({ text: fc.string({ unit: 'grapheme' }) }),
    fc.constantFrom('', 'plain {"a":1}', '{not json', '😀'),
  );
  await fc.assert(
    fc.property(fc.array(line), fc.array(fc.nat(12)), fc.constantFrom('\n', '\r\n'), (lines, sizes, end) => {
      let bytes = Buffer.from(
        lines.map((one) => (typeof one === 'string' ? one : JSON.stringify(one))).join(end),
      );
      const found = [];
      const reader = new JsonLines((event) => found.push(event));
      for (const size of [...sizes, bytes.length]) {
        reader.add(bytes.subarray(0, size));
        bytes = bytes.subarray(size);
      }
      reader.end();
      expect(found).toEqual(lines.filter((one) => typeof one !== 'string'));
    }),
  );
});

test('the tail of any bytes is short text that the server accepts', async () => {
  await fc.assert(
    fc.property(fc.array(fc.uint8Array({ maxLength: 3000, size: 'max' }), { maxLength: 4 }), (chunks) => {
      const tail = new Tail();
      for (const chunk of chunks) tail.add(Buffer.from(chunk));
      const text = tail.text();
      expect([text.length <= 2001, text.isWellFormed(), text.includes('\0')]).toEqual([true, true, false]);
    }),
  );
});

test('agents that keep to their shares never spend more than was left', async () => {
  const step = fc.record({ ends: fc.boolean(), part: fc.double({ min: 0, max: 1, noNaN: true }) });
  await fc.assert(
    fc.property(
      fc.integer({ min: 1, max: 5000 }),
      fc.integer({ min: 1, max: 8 }),
      fc.array(step, { maxLength: 40, size: 'max' }),
      (cents, parallel, steps) => {
        const spending = new SpendTracker();
        spending.learn({ cost_usd: cents / 100, tokens: null });
        const working = [];
        for (const { ends, part } of steps) {
          if (ends && working.length > 0) {
            const { reading, share } = working.shift();
            reading.cost_usd = share * part;
            spending.close(reading);
          } else if (working.length < parallel && !spending.isEmpty) {
            const share = spending.nextShare(parallel - working.length);
            if (share > 0) working.push({ reading: spending.open(share), share });
          }
          const promised = working.reduce((sum, { share }) => sum + share, spending.totals().cost_usd ?? 0);
          // The last agent gets a whole cent, however little is left.
          expect(promised).toBeLessThan(cents / 100 + 0.011);
        }
      },
    ),
  );
});

test("an agent that died before naming its cost is counted at the others' price", () => {
  const spending = new SpendTracker();
  const [finished, killed] = [spending.open(), spending.open()];
  killed.tokens = 500;
  spending.close(killed);
  expect(spending.totals()).toEqual({ cost_usd: undefined, tokens: 500 });
  Object.assign(finished, { cost_usd: 2, tokens: 1000 });
  expect(spending.totals()).toEqual({ cost_usd: 3, tokens: 1500 });
});
