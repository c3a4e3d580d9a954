import type { Log } from './log.ts';
import { Broadcast } from './postgres/broadcast.ts';

/** What a sleeper waits for. */
export interface Watch {
  topics: string[];
  /** Sleepers of one group want the same thing, so a signal wakes one of them and not all. */
  group?: string;
}

export interface Sleeper {
  /** Resolves on a signal (at once, if one came since the last sleep), after `ms`, or on abort. */
  sleep(ms: number, abort?: AbortSignal): Promise<void>;
  /** Another of its group has waited longer, and will wake it on leaving. So it has no need to poll. */
  follows(): boolean;
  leave(): void;
}

type Group = Set<() => void>;

/** Wakes sleepers in this process and in the others. A signal is a hint: sleepers poll too. */
export class Signals {
  private readonly topics = new Map<string, Map<unknown, Group>>();
  private readonly broadcast: Broadcast;

  constructor(databaseUrl: string, log: Log) {
    this.broadcast = new Broadcast(databaseUrl, log, (topic) => this.wakeHere(topic));
  }

  connect(): Promise<void> {
    return this.broadcast.connect();
  }

  close(): Promise<void> {
    return this.broadcast.close();
  }

  send(topic: string): void {
    this.wakeHere(topic);
    this.broadcast.send(topic);
  }

  watch(...watches: Watch[]): Sleeper {
    let signalled = false;
    let wake: (() => void) | undefined;
    const signal = () => {
      signalled = true;
      wake?.();
    };
    const leaves = watches.flatMap(({ topics, group }) =>
      topics.map((topic) => this.join(topic, group ?? signal, signal)),
    );
    return {
      async sleep(ms, abort) {
        if (!signalled && !abort?.aborted) {
          await new Promise<void>((resolve) => {
            const timer = setTimeout(signal, ms);
            abort?.addEventListener('abort', signal);
            wake = () => {
              clearTimeout(timer);
              abort?.removeEventListener('abort', signal);
              resolve();
            };
          });
        }
        signalled = false;
        wake = undefined;
      },
      follows: () =>
        watches.some(
          ({ topics: [topic = ''], group }) => group && first(this.topics.get(topic)?.get(group)) !== signal,
        ),
      leave() {
        for (const leave of leaves) leave();
      },
    };
  }

  private join(topic: string, name: unknown, signal: () => void): () => void {
    const groups = this.topics.getOrInsert(topic, new Map());
    const group = groups.getOrInsert(name, new Set()).add(signal);
    return () => {
      const wasFirst = first(group) === signal;
      group.delete(signal);
      // There may be more of what the first one came for, so the next one looks too.
      if (wasFirst) first(group)?.();
      if (group.size === 0) groups.delete(name);
      if (groups.size === 0) this.topics.delete(topic);
    };
  }

  /** Wakes the sleepers of this process only. */
  wakeHere(topic: string): void {
    for (const group of this.topics.get(topic)?.values() ?? []) first(group)?.();
  }
}

const first = (group: Group | undefined) => group?.values().next().value;
