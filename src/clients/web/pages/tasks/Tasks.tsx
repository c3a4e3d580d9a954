import { useNavigate, useSearch } from '@tanstack/react-router';
import { Bot, Folder, Kanban, List, ListFilter, Plus, Search, X } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { overlay } from '../../shell/pages.ts';
import { useAssignees, useProjects } from '../../ui/choices.tsx';
import { useDebounced, useKeys, useTitle } from '../../ui/hooks.ts';
import { Menu } from '../../ui/Menu.tsx';
import { Segmented } from '../../ui/Segmented.tsx';
import { Board } from './Board.tsx';
import { type Filters, SHOWS } from './filters.ts';
import { TaskList } from './TaskList.tsx';

const SHOW_CHOICES = Object.entries(SHOWS).map(([value, { name }]) => ({
  value,
  name,
  icon: <ListFilter />,
}));

function SearchBox({ value = '', onChange }: { value?: string; onChange(q: string): void }) {
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(value);
  const debounced = useDebounced(typed);
  // biome-ignore lint/correctness/useExhaustiveDependencies: only typing changes the address
  useEffect(() => {
    if (debounced !== value) onChange(debounced);
  }, [debounced]);
  useEffect(() => {
    if (document.activeElement !== field.current) setTyped(value);
  }, [value]);
  useKeys({ '/': () => field.current?.focus() });
  return (
    <label className="search-box">
      <Search />
      <input
        ref={field}
        type="search"
        aria-label="Search tasks"
        placeholder="Search"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={(event) => ['Enter', 'Escape'].includes(event.key) && event.currentTarget.blur()}
      />
    </label>
  );
}

export function Tasks() {
  const filters = useSearch({ from: '/app/tasks' });
  const navigate = useNavigate({ from: '/tasks' });
  const change = (changes: Filters) =>
    navigate({ search: (old: Filters) => ({ ...old, ...changes }), replace: true });
  const board = filters.view === 'board';
  const projects = [{ value: '', name: 'All projects', icon: <Folder /> }, ...useProjects()];
  const assignees = [{ value: '', name: 'Anyone', icon: <Bot /> }, ...useAssignees()];
  useTitle(filters.project ?? 'Tasks');
  useKeys({ b: () => change({ view: board ? undefined : 'board' }) });

  return (
    <>
      <header className="bar">
        <h1 className="ellipsis">{filters.project ?? 'Tasks'}</h1>
        <Segmented
          className="end"
          choices={[
            [
              undefined,
              <>
                <List /> List
              </>,
            ],
            [
              'board',
              <>
                <Kanban /> Board
              </>,
            ],
          ]}
          value={board ? 'board' : undefined}
          onChoose={(view) => change({ view })}
        />
        <button type="button" className="button primary" onClick={() => overlay.set('new task')}>
          <Plus /> New task
        </button>
      </header>
      <div className="filters">
        <SearchBox value={filters.q} onChange={(q) => change({ q: q || undefined })} />
        {!board && (
          <Menu
            label="Show"
            choices={SHOW_CHOICES}
            value={filters.show ?? 'open'}
            onChoose={(show) => change({ show })}
          />
        )}
        <Menu
          label="Project"
          choices={projects}
          value={filters.project ?? ''}
          onChoose={(project) => change({ project: project || undefined })}
        />
        <Menu
          label="Assignee"
          choices={assignees}
          value={filters.assignee ?? ''}
          onChoose={(assignee) => change({ assignee: assignee || undefined })}
        />
        {filters.label && (
          <button
            type="button"
            className="chip-button"
            aria-label={`Stop filtering by ${filters.label}`}
            onClick={() => change({ label: undefined })}
          >
            <span className="ellipsis">{filters.label}</span> <X />
          </button>
        )}
      </div>
      {board ? <Board filters={filters} /> : <TaskList filters={filters} />}
    </>
  );
}
