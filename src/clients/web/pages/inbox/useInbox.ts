import { useEffect, useMemo, useState } from 'react';
import { useList } from '../../api/queries.ts';
import type { Decision } from '../../api/types.ts';
import { answered } from './answers.ts';

/** `gone` is a decision that has ended elsewhere. It keeps its place, so that nothing moves under a finger. */
export type Row = Decision & { gone?: boolean };

/** The open decisions, in an order that changes only when the person asks. */
export function useInbox() {
  const { query, items, loadMore } = useList('list_decisions');
  const mine = answered.useValue();
  const whole = query.data !== undefined && !query.hasNextPage;
  useEffect(loadMore);

  // The order as it was when the whole inbox was first seen, or last asked for.
  const [fixed, setFixed] = useState<Decision[]>();
  const { rows, arrived } = useMemo(() => {
    const open = new Map<string, Decision>(items.map((decision) => [decision.ref, decision]));
    const known = new Set(fixed?.map(({ ref }) => ref));
    return {
      rows: (fixed ?? [...open.values()])
        .filter(({ ref }) => !mine.has(ref))
        .map((decision): Row => open.get(decision.ref) ?? { ...decision, gone: whole }),
      arrived: fixed ? [...open.keys()].filter((ref) => !known.has(ref) && !mine.has(ref)).length : 0,
    };
  }, [items, fixed, mine, whole]);

  const showAll = () => setFixed([...new Map(items.map((decision) => [decision.ref, decision])).values()]);
  // With nothing on the screen there is nothing to disturb, so new ones come straight in.
  if (whole && (!fixed || (rows.length === 0 && arrived > 0))) showAll();

  return {
    query,
    rows,
    arrived,
    showAll,
    /** Lets go of those that ended elsewhere, at a moment when the list moves anyway. */
    sweep: () => setFixed(fixed?.filter(({ ref }) => !rows.some((row) => row.gone && row.ref === ref))),
  };
}
