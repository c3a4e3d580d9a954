import { useList, useWrite } from '../../api/queries.ts';
import { AddLine } from '../../ui/AddLine.tsx';
import { Editable } from '../../ui/Editable.tsx';
import { Checkbox } from '../../ui/Form.tsx';
import { complain } from '../../ui/toasts.tsx';
import { Rows } from './Rows.tsx';

export function Projects() {
  const add = useWrite('add_project');
  const update = useWrite('update_project');
  return (
    <>
      <p className="muted">
        A project's tasks are seen by the whole workspace. A task with no project is seen only by its owner
        and its assignee.
      </p>
      <Rows list={useList('list_projects')}>
        {({ id, title, build_on_review = false }) => (
          <div className="row-text">
            <Editable
              id={`${id} title`}
              label={`Title of ${title}`}
              value={title}
              onSave={(title) => update.mutateAsync({ project: id, title })}
            >
              <strong>{title}</strong>
            </Editable>
            <Checkbox
              checked={build_on_review}
              onChange={() =>
                update.mutate({ project: id, build_on_review: !build_on_review }, { onError: complain })
              }
            >
              Agents may build on work that is still in review
            </Checkbox>
          </div>
        )}
      </Rows>
      <div className="panel">
        <AddLine id="new project" label="Add a project" onAdd={(title) => add.mutateAsync({ title })} />
      </div>
    </>
  );
}
