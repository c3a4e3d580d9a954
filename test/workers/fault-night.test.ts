// The short form of `npm run soak`: each fault once.
import { expect, test } from 'vitest';
import { faultNight } from '../../soak/night.ts';
import { canMountDisk } from '../support/outages.ts';

test('a night of faults loses nothing', { timeout: 300_000 }, async () => {
  const { figures, failures } = await faultNight({
    seed: Number(process.env.SEED ?? 1),
    tasks: 400,
    rounds: 1,
  });
  expect(failures).toEqual([]);
  expect(figures).toMatchObject({
    'tasks finished': 400,
    faults: canMountDisk ? 11 : 10,
    'duplicate DMs': 0,
  });
});
