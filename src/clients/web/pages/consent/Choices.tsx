import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { foldCase } from '../../../../core/text.ts';
import { useRead } from '../../api/queries.ts';
import { Checkbox, Field, Form } from '../../ui/Form.tsx';
import { Reach, Scope } from '../../ui/KeyFields.tsx';
import { Problem } from '../../ui/States.tsx';

const TOOLSETS = { work: 'Work the queue', day: 'Plan your day', calendar: 'See calendars' };

interface Props {
  name: string;
  onAllow(choices: object): Promise<void>;
  onDeny(): Promise<void>;
}

export function Choices({ name: suggested, onAllow, onDeny }: Props) {
  const [name, setName] = useState(suggested);
  const [scope, setScope] = useState('write');
  const agents = useRead('list_agents', { limit: 200 }).data?.items;
  const taken = agents?.some((agent) => foldCase(agent.name) === foldCase(name));
  const denying = useMutation({ mutationFn: onDeny });

  async function allow(values: Record<string, string>, form: HTMLFormElement) {
    const tools = new FormData(form).getAll('tools');
    if (tools.length === 0) throw new Error('Choose at least one kind of tool.');
    await onAllow({ ...values, tools });
  }
  return (
    <Form className="consent" submit="Allow" onSubmit={allow} onCancel={() => denying.mutate()}>
      <Field
        label="Agent's name"
        name="name"
        value={name}
        onChange={(event) => setName(event.target.value)}
        hint={
          taken
            ? 'An agent has this name already. If it is yours, the app will act as that agent.'
            : undefined
        }
        required
      />
      <div className="fields">
        <Scope onChange={(event) => setScope(event.target.value)} />
        <Reach />
      </div>
      <fieldset>
        <legend>Tools</legend>
        {Object.entries(TOOLSETS).map(([value, label]) => (
          <Checkbox key={value} name="tools" value={value} defaultChecked={value !== 'calendar'}>
            {label}
          </Checkbox>
        ))}
      </fieldset>
      {scope === 'write' && (
        <fieldset>
          <legend>Without asking</legend>
          <Checkbox name="delegate" value="true">
            May queue work for me
          </Checkbox>
        </fieldset>
      )}
      <Problem error={denying.error} />
    </Form>
  );
}
