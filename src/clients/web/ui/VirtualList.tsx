import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useRef } from 'react';

interface Props<Item> {
  label: string;
  items: Item[];
  /** Every row has this height, so that nothing is measured while scrolling. */
  rowHeight: number;
  /** The row to keep in view. */
  active?: number;
  onNearEnd?(): void;
  children(item: Item, index: number): ReactNode;
}

/** Draws only the rows in view. */
export function VirtualList<Item extends { ref: string }>({
  label,
  items,
  rowHeight,
  active = -1,
  onNearEnd,
  children,
}: Props<Item>) {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 6,
  });
  const rows = list.getVirtualItems();
  const nearEnd = (rows.at(-1)?.index ?? 0) >= items.length - 25;
  useEffect(() => {
    if (nearEnd) onNearEnd?.();
  });
  useEffect(() => {
    if (active >= 0) list.scrollToIndex(active);
  }, [active, list]);

  return (
    <div ref={scroller} className="scroller">
      <ul aria-label={label} className="virtual" style={{ height: items.length * rowHeight }}>
        {rows.map(({ index }) => {
          const item = items[index] as Item;
          return (
            <li key={item.ref} style={{ height: rowHeight, transform: `translateY(${index * rowHeight}px)` }}>
              {children(item, index)}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
