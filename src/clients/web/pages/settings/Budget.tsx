import { useRead, useWrite } from '../../api/queries.ts';
import { Field, Form } from '../../ui/Form.tsx';
import { Pending } from '../../ui/States.tsx';
import { CapFields, capsFrom } from './CapFields.tsx';

export function Budget() {
  const query = useRead('get_settings');
  const update = useWrite('update_settings');
  if (!query.data) return <Pending query={query} />;
  const { night_budget, night_hours, timezone } = query.data.settings;
  const save = (values: Record<string, string>) =>
    update.mutateAsync({
      night_budget: capsFrom(values),
      night_hours: { start: values.start, end: values.end },
    });
  return (
    <>
      <p className="muted">
        One budget covers all your agents, from noon to noon. Once a cap is reached they claim nothing more.
        Leave a field empty for no cap.
      </p>
      <Form className="panel" submit="Save" saved="Saved" onSubmit={save}>
        <CapFields caps={night_budget} />
        <hr />
        <p className="muted">
          Work in a run always counts. Other work counts between these hours, in {timezone}.
        </p>
        <div className="fields">
          <Field label="Night begins" name="start" type="time" defaultValue={night_hours.start} required />
          <Field label="Night ends" name="end" type="time" defaultValue={night_hours.end} required />
        </div>
      </Form>
    </>
  );
}
