import { Check } from 'lucide-react';
import { useState } from 'react';
import { AGENT_CLIENTS, NIGHT_PROMPT } from '../../../agent-clients.ts';
import { useRead, useWrite } from '../../api/queries.ts';
import { Copyable } from '../../ui/Copyable.tsx';
import { Checkbox, Field, Form } from '../../ui/Form.tsx';
import { Expiry, Reach, Scope } from '../../ui/KeyFields.tsx';
import { Section } from '../../ui/Section.tsx';

function FirstCall({ id }: { id: string }) {
  // A call that only reads changes nothing, so it has to be looked for.
  const keys = useRead('list_keys', { limit: 200 }, { refetchInterval: 2000 }).data?.items;
  return (
    <p role="status">
      {keys?.find((key) => key.id === id)?.last_used_at ? (
        <span className="saved">
          <Check /> Its first call has arrived.
        </span>
      ) : (
        <span className="live">Listening for its first call</span>
      )}
    </p>
  );
}

export function Agents() {
  const create = useWrite('create_key');
  const [name, setName] = useState('claude-code');
  const client = AGENT_CLIENTS[name];
  const made = create.data;
  return (
    <>
      <p className="muted">
        An agent works through MCP with a key of its own. It can never decide, approve, or change your budget.
      </p>
      <div className="cluster tight">
        {Object.entries(AGENT_CLIENTS).map(([id, { title }]) => (
          <button
            key={id}
            type="button"
            className="chip-button"
            aria-pressed={id === name}
            onClick={() => setName(id)}
          >
            {title}
          </button>
        ))}
      </div>
      {made && client ? (
        <div className="panel">
          <p>
            <strong>The key for {made.name} is shown only now.</strong> {client.instruction}
          </p>
          <Copyable
            label="the set-up"
            text={client.configuration(`${location.origin}/mcp`, `Bearer ${made.key}`)}
          />
          <p className="muted">{client.next ?? 'Then tell the agent: “Work my Nightdesk queue.”'}</p>
          <div className="line">
            <FirstCall id={made.id} />
            <button type="button" className="button end" onClick={create.reset}>
              Done
            </button>
          </div>
        </div>
      ) : (
        <Form
          className="panel"
          submit="Make a key"
          onSubmit={(values) =>
            create.mutateAsync({ ...values, name: values.name || name, tools: ['work', 'day'] })
          }
        >
          <div className="fields">
            <Field label="Agent's name" name="name" placeholder={name} />
            <Reach />
            <Scope />
            <Expiry />
          </div>
          <Checkbox name="delegate" value="true">
            May queue work for me without asking
          </Checkbox>
        </Form>
      )}
      <Section title="To run it every night">
        <p className="muted">
          In a repository, the runner gives each task a fresh agent, a branch and a sandbox.
        </p>
        <Copyable label="the commands" text="nightdesk init && nightdesk runner --schedule 01:00" />
        <p className="muted">Or start the agent from cron or any other scheduler, with this prompt.</p>
        <Copyable label="the prompt" text={NIGHT_PROMPT.replaceAll('\n', ' ')} />
      </Section>
    </>
  );
}
