import { setImmediate } from 'node:timers/promises';

/** A call needs about fifteen turns of the event loop, and may wait this long at each. */
const TURN_MS = 2;

let turnEnds = 0;
let lastInLine: Promise<void> = Promise.resolve();

/**
 * Long work awaits this between its steps. Once it has had its time, it waits for a later turn of the event loop.
 * All long work of the process stands in one line, so that each turn runs one piece of it, however much there is.
 */
export function pace(): Promise<void> | undefined {
  if (performance.now() < turnEnds) return undefined;
  lastInLine = lastInLine.then(async () => {
    await setImmediate();
    turnEnds = performance.now() + TURN_MS;
  });
  return lastInLine;
}

/** Does `work` for each item, in turns short enough that the server keeps answering other calls. */
export async function inTurns<Item>(items: Iterable<Item>, work: (item: Item) => void): Promise<void> {
  for (const item of items) {
    const turn = pace();
    if (turn) await turn;
    work(item);
  }
}

export async function mapInTurns<Item, Mapped>(
  items: Item[],
  work: (item: Item) => Mapped,
): Promise<Mapped[]> {
  const mapped: Mapped[] = [];
  await inTurns(items, (item) => mapped.push(work(item)));
  return mapped;
}

/** `items` in batches that weigh about `most` each. */
export function* batches<Item>(items: Item[], most: number, weigh: (item: Item) => number = () => 1) {
  let batch: Item[] = [];
  let weight = 0;
  for (const item of items) {
    batch.push(item);
    weight += weigh(item);
    if (weight < most) continue;
    yield batch;
    batch = [];
    weight = 0;
  }
  if (batch.length > 0) yield batch;
}
