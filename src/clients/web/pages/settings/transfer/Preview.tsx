import { useMutation } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { useEffect, useState } from 'react';
import type { Result } from '../../../../../contract.ts';
import { count } from '../../../../../core/words.ts';
import { FORMAT_NAMES, whatArrives, whatIsSkipped } from '../../../../imported.ts';
import { call } from '../../../api/client.ts';
import { useWrite } from '../../../api/queries.ts';
import { Checkbox, Field, Form, SelectField } from '../../../ui/Form.tsx';
import { Problem } from '../../../ui/States.tsx';
import type { Chosen } from './chosen.ts';

function Report({ result, saved }: { result: Result<'import_tasks'>; saved?: boolean }) {
  const { created, skipped, queued, warnings, format } = result;
  const tags = [...whatArrives(result), ...(queued ? [`${queued} queued for agents`] : [])];
  return (
    <div className="import-report" role="status">
      <strong>
        {count(created, 'task')} {saved ? 'arrived' : 'will arrive'} from {FORMAT_NAMES[format]}
      </strong>
      {tags.length > 0 && (
        <span className="cluster tight">
          {tags.map((words) => (
            <span key={words} className="tag">
              {words}
            </span>
          ))}
        </span>
      )}
      {skipped > 0 && <span className="muted">{whatIsSkipped(result)}</span>}
      {warnings.length > 0 && (
        <>
          <strong>
            What {saved ? 'did' : 'will'} not arrive as it is written ({warnings.length})
          </strong>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls. */}
          <ul className="rows import-warnings" tabIndex={0} aria-label="Warnings">
            {[...new Set(warnings)].map((warning) => (
              <li key={warning}>{warning}</li>
            ))}
          </ul>
        </>
      )}
    </div>
  );
}

/** A dry run of the import, and the button that makes it real. */
export function Preview({ chosen: { id, name, packed }, onClose }: { chosen: Chosen; onClose(): void }) {
  const [assign, setAssign] = useState<string>();
  const [dates, setDates] = useState<string>();
  // Not a query, which each change in the workspace would run again.
  const trial = useMutation({
    mutationFn: (options: object) => call('import_tasks', { packed, ...options, dry_run: true }),
  });
  const { mutate: tryIt } = trial;
  useEffect(() => tryIt({ assign, dates }), [tryIt, assign, dates]);
  const real = useWrite('import_tasks');
  const close = (label: string) => (
    <button type="button" className="button quiet" onClick={onClose}>
      {label}
    </button>
  );

  if (real.data) {
    return (
      <div className="panel form">
        <Report result={real.data} saved />
        <div className="form-actions">
          <Link className="button primary" to="/tasks">
            See the tasks
          </Link>
          {close('Import more')}
        </div>
      </div>
    );
  }
  const asksForDates = dates !== undefined || String(trial.error?.details?.arguments) === 'dates';
  const top = (
    <>
      <span className="muted ellipsis" dir="auto">
        {name}
      </span>
      {trial.data ? <Report result={trial.data} /> : !trial.error && <p role="status">Trying the import…</p>}
      <Problem error={trial.error} />
      {asksForDates && (
        <SelectField
          label="A date like 03/04/2026 is"
          value={dates ?? ''}
          onChange={({ target }) => setDates(target.value)}
        >
          <option value="" disabled>
            Choose
          </option>
          <option value="day_first">3 April: the day comes first</option>
          <option value="month_first">March 4: the month comes first</option>
        </SelectField>
      )}
    </>
  );
  if (trial.error || (trial.data?.created === 0 && trial.data.format !== 'nightdesk')) {
    return (
      <div className="panel form">
        {top}
        <div className="form-actions">{close('Choose another file')}</div>
      </div>
    );
  }
  return (
    <Form
      className="panel"
      submit="Import"
      onCancel={onClose}
      onSubmit={({ project }) => real.mutateAsync({ packed, project, assign, dates, idempotency_key: id })}
    >
      {top}
      <Field
        label="Project"
        name="project"
        hint="Optional, and made if need be. A project's tasks are seen by the whole workspace."
      />
      <Checkbox
        checked={assign !== undefined}
        onChange={({ target }) => setAssign(target.checked ? 'agent' : undefined)}
      >
        Queue the open tasks for agents
      </Checkbox>
    </Form>
  );
}
