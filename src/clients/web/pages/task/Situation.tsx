import { Link } from '@tanstack/react-router';
import { Bot } from 'lucide-react';
import type { ReactNode } from 'react';
import { DECISION_KINDS } from '../../../../core/decision-kinds.ts';
import { useWrite } from '../../api/queries.ts';
import { KindIcon, Who } from '../../ui/icons.tsx';
import { Time } from '../../ui/Time.tsx';
import { complain } from '../../ui/toasts.tsx';
import { calendarDay } from '../../ui/words.ts';
import { standingOf } from '../tasks/Standing.tsx';
import type { Part } from './editing.ts';

function Standing({ task, editing }: Part) {
  const restore = useWrite('restore_task');
  const button = (label: string, onClick: () => void, icon?: boolean) => (
    <button type="button" className="button" onClick={onClick}>
      {icon && <Bot />} {label}
    </button>
  );
  const standing = standingOf(task);
  const say = (): [ReactNode, ReactNode?] | undefined => {
    if (task.deleted)
      return [
        'This task is in the trash, which keeps it for 30 days.',
        button('Restore', () => restore.mutate({ task: task.ref }, { onError: complain })),
      ];
    if (task.archived)
      return [
        'This task is archived, so agents leave it alone.',
        button('Take out', () => editing.change({ archived: false })),
      ];
    if (task.held_by && task.lease_expires_at) {
      const words = (
        <>
          <Who name={task.held_by} agent /> is working on this. Its claim runs out{' '}
          <Time at={task.lease_expires_at} />.
        </>
      );
      return [words, button('Take over', () => editing.change({ assignee: 'me' }))];
    }
    if (task.unserved) return [`No agent will take it. ${task.unserved}`];
    if (task.ready)
      return [
        task.handed_back
          ? 'Answered. It is the next thing that agents take.'
          : 'Ready. Agents take it in its turn.',
      ];
    if (!standing || standing.tone === 'amber') return undefined;
    if (task.blocked_reason)
      return [
        `Blocked: ${task.blocked_reason}`,
        button('Unblock', () => editing.change({ clear_fields: 'blocked_reason' })),
      ];
    if (task.repeat)
      return ['This is a series. Each of its dates is a task of its own, ticked or worked by itself.'];
    if (task.bucket) return [`It is on the bucket list “${task.bucket}”, from which agents take nothing.`];
    if (task.scheduled)
      return [`Not ready: it is planned for ${calendarDay(task.date ?? '')}, and agents wait for that day.`];
    if (task.waiting)
      return [
        `Not ready: it waits for ${task.waiting_for?.map(({ ref }) => ref).join(', ') ?? 'a task that you cannot see'}.`,
      ];
    if (task.parent) return undefined;
    return [
      'Nobody has this task yet.',
      button('Give to agents', () => editing.change({ assignee: 'agent' }), true),
    ];
  };
  const [words, action] = say() ?? [];
  return (
    words && (
      <div className={`callout situation ${standing?.tone ?? ''}`}>
        <p>{words}</p>
        {action}
      </div>
    )
  );
}

/** What keeps the task from moving, with the one thing to do about it. */
export function Situation(part: Part) {
  const open = part.task.decisions?.filter(({ status }) => status === 'open') ?? [];
  return (
    <>
      {open.map((decision) => (
        <div key={decision.ref} className="callout situation amber">
          <KindIcon kind={decision.kind} />
          <p className="clamp" dir="auto">
            {'question' in decision ? decision.question : DECISION_KINDS[decision.kind].waiting}
          </p>
          <Link className="button primary" to="/d/$decision" params={{ decision: decision.ref }}>
            Decide
          </Link>
        </div>
      ))}
      <Standing {...part} />
    </>
  );
}
