import { draggable, dropTargetForElements } from '@atlaskit/pragmatic-drag-and-drop/element/adapter';
import { Link } from '@tanstack/react-router';
import { useEffect, useRef, useState } from 'react';
import { useList, useWrite } from '../../api/queries.ts';
import type { Status, Summary } from '../../api/types.ts';
import { AgentMark, PriorityIcon, StatusIcon } from '../../ui/icons.tsx';
import { Pending } from '../../ui/States.tsx';
import { complain } from '../../ui/toasts.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { type Filters, narrowing, WAITING } from './filters.ts';
import { Assignee, Due, Standing } from './Standing.tsx';

/** Only an agent parks a task, so that column takes no drops. */
const COLUMNS: { name: string; statuses: string[]; drop?: Status }[] = [
  { name: 'To do', statuses: ['not_started'], drop: 'not_started' },
  { name: 'In progress', statuses: ['in_progress'], drop: 'in_progress' },
  { name: 'Waiting for a person', statuses: WAITING },
  { name: 'Done', statuses: ['done'], drop: 'done' },
];

function Card({ task }: { task: Summary }) {
  const element = useRef<HTMLDivElement>(null);
  const { ref, status } = task;
  useEffect(
    () => draggable({ element: element.current as HTMLElement, getInitialData: () => ({ ref, status }) }),
    [ref, status],
  );
  return (
    <div ref={element} className="card">
      <Link to="/t/$task" params={{ task: ref }} draggable={false} preload={false}>
        <span className="line faint">
          <span className="ref">{ref}</span>
          {task.by_agent && <AgentMark />}
          <span className="end line">
            <Assignee task={task} />
          </span>
        </span>
        <bdi className="card-title">{task.title}</bdi>
        <span className="line faint">
          <PriorityIcon priority={task.priority} />
          <Standing task={task} />
          <Due task={task} />
        </span>
      </Link>
    </div>
  );
}

function Column({
  column: { name, statuses, drop },
  filters,
}: {
  column: (typeof COLUMNS)[number];
  filters: Filters;
}) {
  const { query, items, total, loadMore } = useList('list_tasks', {
    ...narrowing(filters),
    status: statuses,
  });
  const { mutateAsync: update } = useWrite('update_task');
  const element = useRef<HTMLElement>(null);
  const [over, setOver] = useState(false);
  useEffect(
    () =>
      dropTargetForElements({
        element: element.current as HTMLElement,
        canDrop: ({ source }) => drop !== undefined && source.data.status !== drop,
        onDragEnter: () => setOver(true),
        onDragLeave: () => setOver(false),
        onDrop({ source }) {
          setOver(false);
          update({ task: source.data.ref, status: drop }).catch(complain);
        },
      }),
    [drop, update],
  );
  return (
    <section ref={element} className="board-column" aria-label={name} data-over={over || undefined}>
      <header>
        <StatusIcon status={statuses[0] as Status} />
        <h2>{name}</h2>
        <span className="faint">{total}</span>
      </header>
      {query.data ? (
        <VirtualList label={name} items={items} rowHeight={120} onNearEnd={loadMore}>
          {(task) => <Card task={task} />}
        </VirtualList>
      ) : (
        <Pending query={query} />
      )}
    </section>
  );
}

export const Board = ({ filters }: { filters: Filters }) => (
  <div className="board">
    {COLUMNS.map((column) => (
      <Column key={column.name} column={column} filters={filters} />
    ))}
  </div>
);
