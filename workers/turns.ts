// Keeps one slow receiver from taking all of a queue's slots.
import { EventEmitter, once } from 'node:events';

const AT_ONCE = 4;
/** A receiver that has been silent this long is not waited for. */
const PATIENCE_MS = 250;
const LONGEST_DELAY_SECONDS = 60;

class Line extends EventEmitter {
  running = 0;
  waiting = 0;
  startedAt = 0;
  turnedAway = 0;
}

export class Turns {
  private readonly lines = new Map<string, Line>();

  /** Runs `work` in its receiver's turn. If no turn comes soon, gives the seconds after which to ask again. */
  async take<Result>(
    receiver: string,
    work: () => Promise<Result>,
  ): Promise<{ result: Result } | { seconds: number }> {
    const line = this.lines.getOrInsertComputed(receiver, () => new Line().setMaxListeners(0));
    while (line.running >= AT_ONCE) {
      const left = Math.ceil(line.startedAt + PATIENCE_MS - performance.now());
      // The more are turned away, the more widely they are spread, so that they do not crowd the queue.
      if (left <= 0)
        return { seconds: 1 + Math.random() * Math.min(++line.turnedAway / 10, LONGEST_DELAY_SECONDS) };
      line.waiting++;
      await once(line, 'free', { signal: AbortSignal.timeout(left) }).catch(() => {});
      line.waiting--;
    }
    line.running++;
    line.startedAt = performance.now();
    try {
      return { result: await work() };
    } finally {
      line.running--;
      line.emit('free');
      if (line.running + line.waiting === 0) this.lines.delete(receiver);
    }
  }
}
