import { Link, useParams } from '@tanstack/react-router';
import { ChevronRight, Ellipsis } from 'lucide-react';
import { useTask, useWrite } from '../../api/queries.ts';
import type { Brief } from '../../api/types.ts';
import { Editable } from '../../ui/Editable.tsx';
import { useTitle } from '../../ui/hooks.ts';
import { AgentMark, Who } from '../../ui/icons.tsx';
import { Markdown } from '../../ui/Markdown.tsx';
import { Menu } from '../../ui/Menu.tsx';
import { Evidence } from '../../ui/Proof.tsx';
import { Section } from '../../ui/Section.tsx';
import { Pending } from '../../ui/States.tsx';
import { Time } from '../../ui/Time.tsx';
import { complain } from '../../ui/toasts.tsx';
import { Criteria } from './Criteria.tsx';
import { type Part, useEditing } from './editing.ts';
import { Properties } from './Properties.tsx';
import { Dependencies, Steps } from './Related.tsx';
import { Situation } from './Situation.tsx';
import { Thread } from './Thread.tsx';

function Actions({ task, editing }: Part) {
  const remove = useWrite('delete_task');
  const choices = [
    { value: 'archive', name: task.archived ? 'Take out of the archive' : 'Archive' },
    { value: 'delete', name: 'Move to the trash' },
  ];
  const act = (action: string) =>
    action === 'archive'
      ? editing.change({ archived: !task.archived })
      : remove.mutate({ task: task.ref }, { onError: complain });
  return (
    <Menu label="More actions" className="icon-button end" choices={choices} onChoose={act}>
      <Ellipsis />
    </Menu>
  );
}

function Text({
  task,
  editing,
  field,
  label,
  placeholder,
}: Part & { field: 'description' | 'notes_for_agent'; label: string; placeholder: string }) {
  const value = task[field] ?? '';
  return (
    <Editable
      id={`${task.ref} ${field}`}
      label={label}
      value={value}
      placeholder={placeholder}
      multiline
      onSave={(text) => editing.replace(field, text)}
    >
      <Markdown>{value}</Markdown>
    </Editable>
  );
}

function Page({ task }: { task: Brief }) {
  const editing = useEditing(task);
  const part = { task, editing };
  return (
    <>
      <header className="bar">
        <nav className="crumbs" aria-label="Place">
          <Link className="ellipsis" to="/tasks" search={{ project: task.project }}>
            {task.project ?? 'Tasks'}
          </Link>
          <ChevronRight />
          {task.parent && (
            <>
              <Link to="/t/$task" params={{ task: task.parent }}>
                {task.parent}
              </Link>
              <ChevronRight />
            </>
          )}
          <strong>{task.ref}</strong>
        </nav>
        {!task.deleted && <Actions {...part} />}
      </header>
      <div className="scroller">
        <div className="task-page">
          <div className="task-head">
            <Editable
              id={`${task.ref} title`}
              label="Title"
              value={task.title}
              onSave={(title) => editing.save({ title, if_version: task.version })}
            >
              <h1 dir="auto">
                {task.title} {task.by_agent && <AgentMark />}
              </h1>
            </Editable>
            <Situation {...part} />
            <Text {...part} field="description" label="Description" placeholder="Add a description" />
          </div>
          <Properties {...part} />
          <div className="task-body">
            {task.proof && (
              <Section
                title="Proof"
                aside={
                  <span className="faint byline">
                    as reported by <Who name={task.proof.by} agent={task.proof.by_agent} />
                  </span>
                }
              >
                {task.proof.summary && <Markdown>{task.proof.summary}</Markdown>}
                <Evidence {...task.proof} />
              </Section>
            )}
            <Criteria {...part} />
            {task.plan && task.plan_approved_at && (
              <Section
                title="Plan"
                aside={
                  <span className="faint byline">
                    <AgentMark /> approved <Time at={task.plan_approved_at} />
                  </span>
                }
              >
                <Markdown>{task.plan}</Markdown>
              </Section>
            )}
            <Steps {...part} />
            <Dependencies {...part} />
            <Section title="Notes for the agent">
              <Text
                {...part}
                field="notes_for_agent"
                label="Notes for the agent"
                placeholder="Hints, limits, where to look"
              />
            </Section>
            {task.resume_note && (
              <Section title="Where the agent left off" aside={<AgentMark />}>
                <Markdown>{task.resume_note}</Markdown>
              </Section>
            )}
            <Thread task={task} />
          </div>
        </div>
      </div>
    </>
  );
}

export function TaskPage() {
  const ref = useParams({ from: '/app/t/$task' }).task;
  const query = useTask(ref);
  const task = query.error?.code === 'not_found' ? undefined : query.data?.task;
  useTitle(task ? `${task.ref} ${task.title}` : ref);
  return task ? <Page key={task.ref} task={task} /> : <Pending query={query} />;
}
