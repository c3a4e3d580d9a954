import { Link } from '@tanstack/react-router';
import { MoonStar } from 'lucide-react';
import { useState } from 'react';
import type { Change } from '../../../../contract.ts';
import { useRead } from '../../api/queries.ts';
import { eventWords } from '../../ui/event-words.ts';
import { useDebounced } from '../../ui/hooks.ts';
import { Who } from '../../ui/icons.tsx';
import { Menu } from '../../ui/Menu.tsx';
import { TaskLink } from '../../ui/TaskLink.tsx';
import { Time } from '../../ui/Time.tsx';
import { UndoButton } from '../undo/UndoButton.tsx';
import { Log } from './Log.tsx';

export function Changes() {
  const [run, setRun] = useState('');
  const [task, setTask] = useState('');
  const runs = useRead('list_runs', { limit: 20 }).data?.items ?? [];
  const choices = [{ ref: '', label: 'Any run' }, ...runs].map(({ ref, label = '' }) => ({
    value: ref,
    name: `${ref} ${label}`.trim(),
    icon: <MoonStar />,
  }));
  const filters = (
    <>
      <Menu label="Run" choices={choices} value={run} onChoose={setRun} />
      <input
        className="chip-input"
        aria-label="Task"
        placeholder="Task, such as T-42"
        value={task}
        onChange={(event) => setTask(event.target.value)}
      />
    </>
  );
  return (
    <Log<Change> label="Changes" input={{ run, task: /\d+/.exec(useDebounced(task))?.[0] }} filters={filters}>
      {(change) => (
        <>
          <span className="line event-line">
            <Who name={change.actor} agent={change.by_agent} />
            <span className="muted ellipsis">{eventWords(change)}</span>
            {change.decision && (
              <Link className="ref" to="/d/$decision" params={{ decision: change.decision }}>
                {change.decision}
              </Link>
            )}
          </span>
          <span className="subject">
            {change.task && <TaskLink task={{ ref: change.task, title: change.title }} />}
          </span>
          <span className="line faint when">
            <span className="wide-only">{[change.run, change.via].filter(Boolean).join(' · ')}</span>
            <Time at={change.at} />
            <span className="undo-slot">
              {change.undone ? (
                <span className="tag">Undone</span>
              ) : (
                change.undoable && <UndoButton change={change.id} />
              )}
            </span>
          </span>
        </>
      )}
    </Log>
  );
}
