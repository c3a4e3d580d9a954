import { useSearch } from '@tanstack/react-router';
import { type ComponentProps, useState } from 'react';
import { newIdempotencyKey } from '../api/client.ts';
import { useWrite } from '../api/queries.ts';
import { NO_PROJECT, PRIORITY_CHOICES, useAssignees, useProjects } from '../ui/choices.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Checkbox, Form } from '../ui/Form.tsx';
import { useDraft } from '../ui/hooks.ts';
import type { Choice } from '../ui/Menu.tsx';
import { TaskLink } from '../ui/TaskLink.tsx';
import { toast } from '../ui/toasts.tsx';
import { closeOverlay } from './pages.ts';

// The browser's own menus, which keeps this dialog's code small enough to load with the first page.
function Pick({
  label,
  choices,
  ...select
}: { label: string; choices: Choice<string | number>[] } & ComponentProps<'select'>) {
  return (
    <select className="chip-input" aria-label={label} {...select}>
      {choices.map(({ value, name }) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function NewTask() {
  const add = useWrite('add_task');
  const [title, setTitle] = useDraft('new title');
  const [description, setDescription] = useDraft('new description');
  const [criteria, setCriteria] = useDraft('new criteria');
  const [project, setProject] = useState(useSearch({ strict: false }).project ?? '');
  const [idempotency_key] = useState(newIdempotencyKey);

  async function save(values: Record<string, string>) {
    const fields = {
      title,
      description,
      acceptance_criteria: criteria?.split('\n'),
    };
    const { task } = await add.mutateAsync({ ...values, ...fields, idempotency_key });
    for (const clear of [setTitle, setDescription, setCriteria]) clear(undefined);
    closeOverlay();
    toast(<TaskLink task={task} />);
  }

  return (
    <Dialog title="New task" onClose={closeOverlay}>
      <Form className="new-task" submit="Add task" onSubmit={save} onCancel={closeOverlay}>
        <input
          aria-label="Title"
          placeholder="What should be done?"
          dir="auto"
          required
          value={title ?? ''}
          onChange={(event) => setTitle(event.target.value)}
        />
        <textarea
          aria-label="Description"
          placeholder="Add a description, in Markdown"
          dir="auto"
          value={description ?? ''}
          onChange={(event) => setDescription(event.target.value)}
        />
        <textarea
          aria-label="Acceptance criteria"
          placeholder="Acceptance criteria, one to a line"
          dir="auto"
          value={criteria ?? ''}
          onChange={(event) => setCriteria(event.target.value)}
        />
        <div className="cluster">
          <Pick label="Assignee" name="assignee" choices={useAssignees()} />
          <Pick label="Priority" name="priority" choices={PRIORITY_CHOICES} defaultValue={0} />
          <Pick
            label="Project"
            name="project"
            choices={[NO_PROJECT, ...useProjects()]}
            value={project}
            onChange={(event) => setProject(event.target.value)}
          />
          <input className="chip-input" name="due" aria-label="Due" placeholder="Due, such as friday" />
        </div>
        <div className="cluster">
          <Checkbox name="agent_ok" value="true">
            An agent may close it without review
          </Checkbox>
          <Checkbox name="needs_plan" value="true">
            Needs an approved plan
          </Checkbox>
        </div>
      </Form>
    </Dialog>
  );
}
