import { setTimeout } from 'node:timers/promises';

/** Most of a workspace's work takes far less. */
const PATIENCE_MS = 50;

/**
 * Does each workspace's work in turn, but leaves one that is slow, such as one that waits for a lock,
 * to finish by itself while the others go on. No more is started for it until then.
 */
export class ByWorkspace {
  private readonly running = new Map<number, Promise<unknown>>();

  /** `work` reports its own failures. */
  async run(workspaceId: number, work: () => Promise<unknown>): Promise<void> {
    if (this.running.has(workspaceId)) return;
    const done = work()
      .catch(() => {})
      .finally(() => this.running.delete(workspaceId));
    this.running.set(workspaceId, done);
    await Promise.race([done, setTimeout(PATIENCE_MS)]);
  }

  async finished(): Promise<void> {
    await Promise.all(this.running.values());
  }
}
