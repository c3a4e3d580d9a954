import type { ReactNode } from 'react';
import type { useList } from '../../api/queries.ts';
import { Pending } from '../../ui/States.tsx';

interface Props<Item> {
  list: Pick<ReturnType<typeof useList>, 'query' | 'loadMore'> & { items: Item[] };
  /** What to say when there are none. */
  none?: string;
  children(item: Item): ReactNode;
}

/** A settings list, in each of its states. */
export function Rows<Item extends { id: string | number }>({
  list: { query, items, loadMore },
  none,
  children,
}: Props<Item>) {
  if (!query.data) return <Pending query={query} />;
  if (items.length === 0) return none && <p className="panel faint">{none}</p>;
  return (
    <>
      <ul className="rows">
        {items.map((item) => (
          <li key={item.id}>{children(item)}</li>
        ))}
      </ul>
      {query.hasNextPage && (
        <button type="button" className="button" onClick={loadMore}>
          Show more
        </button>
      )}
    </>
  );
}
