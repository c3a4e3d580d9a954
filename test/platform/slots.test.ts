import { setImmediate } from 'node:timers/promises';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CallerGone, Slots } from '../../src/platform/slots.ts';

const WAIT = { ms: 60_000, tooLong: () => new Error('too long') };

/** Slots, with the owners of those that are held. */
function watched(size) {
  const slots = new Slots(size);
  const held = [];
  return {
    slots,
    held,
    async ask(owner, count = 1) {
      for (let n = 0; n < count; n++)
        slots.take(owner, WAIT).then(
          () => held.push(owner),
          () => {},
        );
      await setImmediate();
    },
    async release(index) {
      slots.release(held.splice(index, 1)[0]);
      await setImmediate();
    },
  };
}

test('of ten slots, one workspace gets seven, a second two and a third the last', async () => {
  const { slots, held, ask } = watched(10);
  for (const owner of [1, 2, 3]) await ask(owner, 12);
  expect(held.join('')).toBe('1111111223');
  slots.refuseWaiters(new Error('over'));
});

test('in any order of calls, no slot is lent twice, no workspace has all, and each wait ends', async () => {
  const steps = fc.array(fc.record({ owner: fc.nat(2), releases: fc.boolean() }), { size: 'medium' });
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: 2, max: 10 }), steps, async (size, steps) => {
      const { slots, held, ask, release } = watched(size);
      for (const { owner, releases } of steps) {
        await (releases && held.length > 0 ? release(owner % held.length) : ask(owner));
        expect(held.length).toBeLessThanOrEqual(size);
        expect(held.filter((holder) => holder === owner).length).toBeLessThan(size);
      }
      while (held.length > 0) await release(0);
      expect(slots.waiting).toBe(0);
    }),
  );
});

test('a wait ends at its deadline, or when its caller goes', async () => {
  const slots = new Slots(1);
  await slots.take(1, WAIT);
  await expect(slots.take(1, { ...WAIT, ms: 1 })).rejects.toThrow('too long');
  await expect(slots.take(1, { ...WAIT, gone: () => AbortSignal.timeout(1) })).rejects.toThrow(CallerGone);
  expect(slots.waiting).toBe(0);
});
