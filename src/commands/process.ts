import { setTimeout as sleep } from 'node:timers/promises';
import type { App } from '../app.ts';
import { createLog } from '../platform/log.ts';
import { readSettings } from '../platform/settings.ts';
import { SetupError } from '../platform/setup-error.ts';
import { type Running, serve } from '../serve.ts';

/** Longer than calls in flight are given. Whatever is cut short is rolled back, or runs again after the next start. */
const STOP_MS = 25_000;

/** Lets calls in flight finish on SIGTERM or Ctrl-C. */
export function stopOnSignal({ app, stop }: Running): void {
  let stopping = false;
  const onSignal = () => {
    // npm passes on a signal that the whole process group has already had.
    if (stopping) return;
    stopping = true;
    app.log.info('Stopping');
    setTimeout(() => {
      app.log.error('Nightdesk did not stop in time');
      process.exit(1);
    }, STOP_MS);
    stop().then(
      () => process.exit(0),
      (err) => {
        app.log.error({ err }, 'Nightdesk did not stop cleanly');
        process.exit(1);
      },
    );
  };
  process.on('SIGINT', onSignal).on('SIGTERM', onSignal);
}

/** Resolves once all that the process needs is in order, and logs each thing that it waits for. */
async function untilReady({ readiness, log }: App): Promise<void> {
  for (let last: string | undefined; ; await sleep(1000)) {
    try {
      return void (await Promise.all(readiness.map((check) => check())));
    } catch (error) {
      const { message } = error as Error;
      if (message !== last) log.warn(`Started, and waiting. ${message}`);
      last = message;
    }
  }
}

/** One of the processes of a Procfile. Any number of each can run. */
export async function runOnly(role: 'web' | 'worker'): Promise<void> {
  const settings = readSettings();
  if (!settings.DATABASE_URL) {
    throw new SetupError(
      `nightdesk ${role} needs DATABASE_URL. For one process with its own Postgres, use nightdesk start.`,
    );
  }
  const running = await serve(settings, { [role]: true }, createLog(settings.LOG_LEVEL));
  stopOnSignal(running);
  await untilReady(running.app);
  running.app.log.info({ port: running.port }, `The ${role} process is ready`);
}
