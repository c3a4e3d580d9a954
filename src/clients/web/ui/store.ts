import { useSyncExternalStore } from 'react';

/** A value that outlives components, and that any of them can watch. */
export function store<Value>(initial: Value) {
  let value = initial;
  const watchers = new Set<() => void>();
  const watch = (watcher: () => void) => {
    watchers.add(watcher);
    return () => void watchers.delete(watcher);
  };
  return {
    get: () => value,
    set(next: Value) {
      value = next;
      for (const watcher of watchers) watcher();
    },
    useValue: () => useSyncExternalStore(watch, () => value),
  };
}
