import type { App } from '../src/app.ts';
import type { JobName } from '../src/core/outbox.ts';

/** How many jobs of each queue a process runs at once. A slow service holds up only its own. */
export const QUEUES = { slack: 8, outside: 128 };

/** Work that follows a commit. It runs at least once, and never twice at a time for one subject. */
export interface Job {
  name: JobName;
  queue: keyof typeof QUEUES;
  /** How many of one workspace's may be in the queue or running, in all processes together. The rest wait in the outbox. */
  perWorkspace: number;
  /** How long to wait if its subject changed while it ran, so that the changes of a burst are gathered. */
  restSeconds?: number;
  /** Reads its subject as it is now. If it throws, it is run again later. */
  run(subject: { workspaceId: number; id: number }): Promise<void>;
}

/** `stopping` aborts when a job in flight must give up its calls to the outside. */
export type JobFactory = (app: App, stopping: AbortSignal) => Promise<Job>;

/** Thrown by a job that knows when to try again. Any other error is retried with a growing delay. */
export class RetryAfter extends Error {
  readonly seconds: number;

  constructor(seconds: number, reason: string) {
    super(reason);
    this.seconds = seconds;
  }
}

/** The job was not tried, since its turn has not come. */
export class PutOff extends RetryAfter {}
