import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { History, User } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Input } from '../../../../contract.ts';
import { call } from '../../api/client.ts';
import { useAssignees } from '../../ui/choices.tsx';
import { useIsNarrow } from '../../ui/hooks.ts';
import { Menu } from '../../ui/Menu.tsx';
import { Empty, Pending } from '../../ui/States.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';

interface Props<Entry> {
  label: string;
  input: Input<'get_activity'>;
  /** More filters, beside the one for who. */
  filters?: ReactNode;
  children(entry: Entry): ReactNode;
}

/** Changes or calls, newest first, read further back as the list is scrolled. */
export function Log<Entry extends { id: string }>({ label, input, filters, children }: Props<Entry>) {
  const narrow = useIsNarrow();
  const [actor, setActor] = useState('');
  const named = useAssignees().filter(({ value }) => value !== 'agent' && value !== 'nobody');
  const query = useInfiniteQuery({
    queryKey: ['get_activity', input, actor],
    initialPageParam: undefined as string | undefined,
    queryFn: ({ pageParam: before }) =>
      call('get_activity', { ...input, actor, latest: true, before, limit: 100 }),
    getNextPageParam: ({ items, total }) => (total > items.length ? items[0]?.id : undefined),
    placeholderData: keepPreviousData,
    // A call that only reads changes nothing, so it has to be looked for.
    refetchInterval: input.calls ? 3000 : false,
  });
  const entries = query.data?.pages.flatMap(({ items }) => (items as unknown as Entry[]).toReversed()) ?? [];
  return (
    <>
      <div className="filters">
        <Menu
          label="By"
          choices={[{ value: '', name: 'Anyone', icon: <User /> }, ...named]}
          value={actor}
          onChoose={setActor}
        />
        {filters}
      </div>
      {(!query.data || query.error?.code === 'validation') && <Pending query={query} />}
      {query.data && entries.length === 0 && (
        <Empty icon={History} title={`No ${label.toLowerCase()} to show`}>
          <p>
            {input.calls
              ? 'Every call by your agents is kept here for 90 days, reads and refusals too.'
              : 'Each change shows here, with who made it.'}
          </p>
        </Empty>
      )}
      {entries.length > 0 && (
        <VirtualList
          key={String(narrow)}
          label={label}
          items={entries.map((entry) => ({ ref: entry.id, entry }))}
          rowHeight={narrow ? 64 : 40}
          onNearEnd={() => query.hasNextPage && !query.isFetching && !query.isError && query.fetchNextPage()}
        >
          {({ entry }) => <div className="log-row">{children(entry)}</div>}
        </VirtualList>
      )}
    </>
  );
}
