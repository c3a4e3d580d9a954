import { keepPreviousData } from '@tanstack/react-query';
import { Command } from 'cmdk';
import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useRead } from '../api/queries.ts';
import type { Status } from '../api/types.ts';
import { Dialog } from './Dialog.tsx';
import { useDebounced } from './hooks.ts';
import { AgentMark, StatusIcon } from './icons.tsx';

interface Props {
  title: string;
  onPick(task: string): void;
  onClose(): void;
  /** Other entries to offer for what has been typed. */
  extras?(typed: string): ReactNode;
}

/** Finds a task by its words or its ref. */
export function TaskSearch({ title, onPick, onClose, extras }: Props) {
  const [typed, setTyped] = useState('');
  const query = useDebounced(typed.trim());
  const found = useRead(
    'search',
    { query, kind: 'task', limit: 8 },
    { enabled: query !== '', placeholderData: keepPreviousData },
  );
  const recent = useRead('list_tasks', { limit: 6 });
  const { data, error, isFetching } = query ? found : recent;
  const tasks = typed.trim() && !query ? [] : (data?.items ?? []);
  return (
    <Dialog title={title} bare onClose={onClose}>
      <Command className="palette" label={title} shouldFilter={false} loop>
        <div className="palette-input">
          <Search />
          <Command.Input value={typed} onValueChange={setTyped} placeholder={title} />
        </div>
        <Command.List>
          {extras?.(typed)}
          {tasks.length > 0 && (
            <Command.Group heading={query ? 'Tasks' : 'Newest tasks'}>
              {tasks.map(({ ref = '', title, status, by_agent }) => (
                <Command.Item key={ref} value={ref} className="menu-item" onSelect={() => onPick(ref)}>
                  <StatusIcon status={status as Status} />
                  <span className="ref">{ref}</span>
                  <bdi className="ellipsis">{title}</bdi>
                  {by_agent && <AgentMark />}
                </Command.Item>
              ))}
            </Command.Group>
          )}
          <Command.Empty>
            {error?.message ?? (isFetching || query !== typed.trim() ? 'Looking…' : 'Nothing matches.')}
          </Command.Empty>
        </Command.List>
      </Command>
    </Dialog>
  );
}
