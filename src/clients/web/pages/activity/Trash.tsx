import { Trash2 } from 'lucide-react';
import { useList, useWrite } from '../../api/queries.ts';
import { Empty, Pending } from '../../ui/States.tsx';
import { TaskLink } from '../../ui/TaskLink.tsx';
import { complain } from '../../ui/toasts.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';

export function Trash() {
  const { query, items, loadMore } = useList('list_tasks', { trash: true });
  const restore = useWrite('restore_task');
  if (!query.data) return <Pending query={query} />;
  if (items.length === 0) {
    return (
      <Empty icon={Trash2} title="The trash is empty">
        <p>Deleted tasks and rejected proposals stay here for 30 days.</p>
      </Empty>
    );
  }
  return (
    <VirtualList label="Trash" items={items} rowHeight={48} onNearEnd={loadMore}>
      {(task) => (
        <div className="log-row line">
          <TaskLink task={task} />
          <button
            type="button"
            className="button end"
            aria-label={`Restore ${task.ref}`}
            onClick={() => restore.mutate({ task: task.ref }, { onError: complain })}
          >
            Restore
          </button>
        </div>
      )}
    </VirtualList>
  );
}
