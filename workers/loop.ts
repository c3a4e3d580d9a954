import type { App } from '../src/app.ts';
import { Refusal } from '../src/core/errors.ts';
import { DatabaseDown } from '../src/platform/postgres/outage.ts';

/** It passes by itself, so it is no error. One that was met in the pipeline comes as a refusal. */
const isOutage = (error: unknown) =>
  error instanceof DatabaseDown || (error instanceof Refusal && error.code === 'unavailable');

/**
 * Runs `step` now, then on each signal and at least every `everyMs`, and returns how to stop.
 * A step that returns true has more to do, and runs again at once.
 */
export function loop(
  { signals, log }: App,
  { name, topics = [], everyMs }: { name: string; topics?: string[]; everyMs: number },
  step: () => Promise<boolean>,
) {
  const stopping = new AbortController();
  const sleeper = signals.watch({ topics });
  const done = (async () => {
    while (!stopping.signal.aborted) {
      const more = await step().catch((err) => {
        log[isOutage(err) ? 'debug' : 'error']({ err }, `The ${name} failed, and will try again`);
        return false;
      });
      if (!more) await sleeper.sleep(everyMs, stopping.signal);
    }
    sleeper.leave();
  })();
  return () => {
    stopping.abort();
    return done;
  };
}
