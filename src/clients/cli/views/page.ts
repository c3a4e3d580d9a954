import { dim, paragraphs } from '../text.ts';

interface Page<Item> {
  items: Item[];
  total: number;
  total_is_minimum?: true;
  next_cursor?: string;
}

/** A page of a list, with how to get the next. */
export function paged<Item>(page: Page<Item>, view: (items: Item[]) => string, none: string): string {
  if (page.items.length === 0) return none;
  const total = `${page.total_is_minimum ? 'over ' : ''}${page.total.toLocaleString('en')}`;
  return paragraphs(
    view(page.items),
    page.next_cursor && dim(`${page.items.length} of ${total}. For more, add --cursor ${page.next_cursor}`),
  );
}
