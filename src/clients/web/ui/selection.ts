import { useState } from 'react';

/** Which of `items` are ticked. One that leaves the list is no longer among them. */
export function useSelection<Item extends { ref: string }>(items: Item[]) {
  const [refs, setRefs] = useState<ReadonlySet<string>>(new Set());
  return {
    picked: refs.size === 0 ? [] : items.filter(({ ref }) => refs.has(ref)),
    has: (ref: string) => refs.has(ref),
    set: (picked: Item[]) => setRefs(new Set(picked.map(({ ref }) => ref))),
    toggle(ref: string) {
      const next = new Set(refs);
      if (!next.delete(ref)) next.add(ref);
      setRefs(next);
    },
  };
}

export type Selection<Item extends { ref: string }> = ReturnType<typeof useSelection<Item>>;
