// Shares a limited number of something, such as database connections, so that no workspace can take them all.

/** Whose work it is: a workspace's id, or `undefined` for the server's own brief work, which may take any free slot. */
export type Owner = number | undefined;

export interface Wait {
  /** How long to wait for a slot. */
  ms: number;
  /** What to throw after that. */
  tooLong(): Error;
  /** Gives a signal that ends the wait. It is called only if there is a wait. */
  gone?: () => AbortSignal;
}

interface Waiter {
  admit(): void;
  refuse(error: unknown): void;
}

/** The wait for a slot ended because whoever wanted it has gone. */
export class CallerGone extends Error {}

/**
 * The more slots a workspace holds, the more must be free for it to take another. Of ten, one workspace
 * gets seven, a second then two, and a third the last. Of two, each gets one. Those that wait take turns.
 */
export class Slots {
  private free: number;
  private readonly held = new Map<Owner, number>();
  /** In the order in which the owners get their next turn. */
  private readonly waiters = new Map<Owner, Set<Waiter>>();

  constructor(size: number) {
    this.free = size;
  }

  get waiting(): number {
    return this.waiters.values().reduce((count, { size }) => count + size, 0);
  }

  /** Resolves once the owner holds a slot, which it must then `release`. */
  async take(owner: Owner, { ms, tooLong, gone }: Wait): Promise<void> {
    if (this.mayTake(owner)) return this.count(owner, 1);
    const signal = gone?.();
    if (signal?.aborted) throw new CallerGone();
    const { promise, resolve, reject } = Promise.withResolvers<void>();
    const queue = this.waiters.getOrInsert(owner, new Set());
    const leave = () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', onGone);
      queue.delete(waiter);
      if (queue.size === 0) this.waiters.delete(owner);
    };
    const waiter: Waiter = {
      admit() {
        leave();
        resolve();
      },
      refuse(error) {
        leave();
        reject(error);
      },
    };
    const onGone = () => waiter.refuse(new CallerGone());
    const timer = setTimeout(() => waiter.refuse(tooLong()), ms);
    signal?.addEventListener('abort', onGone);
    queue.add(waiter);
    return promise;
  }

  release(owner: Owner): void {
    this.count(owner, -1);
    for (const [next, queue] of this.waiters) {
      if (this.free === 0) return;
      if (!this.mayTake(next)) continue;
      this.count(next, 1);
      // Moved to the end of the map, where this loop meets it again after the others.
      this.waiters.delete(next);
      this.waiters.set(next, queue);
      queue.values().next().value?.admit();
    }
  }

  /** Ends every wait with this error. */
  refuseWaiters(error: unknown): void {
    for (const queue of this.waiters.values()) for (const waiter of queue) waiter.refuse(error);
  }

  private mayTake(owner: Owner): boolean {
    return owner === undefined ? this.free > 0 : (this.held.get(owner) ?? 0) < 2 * this.free - 1;
  }

  private count(owner: Owner, change: 1 | -1): void {
    const held = (this.held.get(owner) ?? 0) + change;
    if (held === 0) this.held.delete(owner);
    else this.held.set(owner, held);
    this.free -= change;
  }
}
