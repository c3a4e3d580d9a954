import { Link } from '@tanstack/react-router';
import type { Status } from '../api/types.ts';
import { AgentMark, StatusIcon } from './icons.tsx';

export function TaskLink({
  task,
}: {
  task: { ref: string; title?: string; status?: Status; by_agent?: boolean };
}) {
  return (
    <Link className="task-link" to="/t/$task" params={{ task: task.ref }}>
      {task.status && <StatusIcon status={task.status} />}
      <span className="ref">{task.ref}</span>
      <bdi className="ellipsis">{task.title}</bdi>
      {task.by_agent && <AgentMark />}
    </Link>
  );
}
