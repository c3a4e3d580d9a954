import { useState } from 'react';
import { useList, useWrite } from '../../api/queries.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { Copyable } from '../../ui/Copyable.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Checkbox, Field, Form } from '../../ui/Form.tsx';
import { Section } from '../../ui/Section.tsx';
import { Rows } from './Rows.tsx';
import { WebhookLog } from './WebhookLog.tsx';

const USUAL_EVENTS = {
  'task.ready': 'A task is ready for agents',
  'task.completed': 'A task is done',
  'decision.opened': 'Something waits for an answer',
  'decision.decided': 'Someone has answered',
  'run.ended': 'A run has ended',
};

export function Webhooks() {
  const [create, remove] = [useWrite('create_webhook'), useWrite('delete_webhook')];
  const [secret, setSecret] = useState<string>();
  const [logged, setLogged] = useState<{ id: string; name?: string; url: string }>();

  async function add({ url, name }: Record<string, string>, form: HTMLFormElement) {
    // With nothing ticked it still hears the outcomes of the tasks that name it.
    const ticked = new FormData(form).getAll('events');
    const made = await create.mutateAsync({
      url,
      name,
      events: ticked.length > 0 ? ticked : ['task.outcome'],
    });
    form.reset();
    setSecret(made.secret);
  }
  return (
    <>
      <p className="muted">
        A webhook posts signed events to another service. It hears only what you can see, and a message that
        fails is tried again for a day.
      </p>
      <Rows list={useList('list_webhooks')} none="You have no webhooks yet.">
        {(webhook) => (
          <>
            <div className="row-text webhook">
              <span className="cluster tight">
                <strong dir="auto">{webhook.name ?? webhook.url}</strong>
                {webhook.failing > 0 && <span className="tag red">{webhook.failing} failing</span>}
              </span>
              {webhook.name && <small>{webhook.url}</small>}
              <small>{webhook.events?.join(', ') ?? 'All events'}</small>
              {webhook.last_error && <small>{webhook.last_error}</small>}
            </div>
            <button type="button" className="button quiet" onClick={() => setLogged(webhook)}>
              Log
            </button>
            <Confirm
              action="Delete"
              title="Delete this webhook?"
              onConfirm={() => remove.mutateAsync({ id: webhook.id })}
            >
              Its log goes too, and messages that still wait are not sent.
            </Confirm>
          </>
        )}
      </Rows>
      <Section title="A new webhook">
        <Form className="panel" submit="Add the webhook" onSubmit={add}>
          <div className="fields">
            <Field label="Address" name="url" type="url" placeholder="https://example.com/hook" required />
            <Field
              label="Name"
              name="name"
              hint="Optional. A task with this return_to sends its outcome here."
            />
          </div>
          <fieldset className="webhook-events">
            <legend>Send when</legend>
            {Object.entries(USUAL_EVENTS).map(([type, words]) => (
              <Checkbox key={type} name="events" value={type} defaultChecked>
                {words}
              </Checkbox>
            ))}
          </fieldset>
        </Form>
      </Section>
      {secret && (
        <Dialog title="The signing secret" onClose={() => setSecret(undefined)}>
          <Form submit="Done" onSubmit={async () => setSecret(undefined)}>
            <p className="muted">
              It is shown only now. Any Standard Webhooks library checks a message with it.
            </p>
            <Copyable label="the secret" text={secret} />
          </Form>
        </Dialog>
      )}
      {logged && <WebhookLog webhook={logged} onClose={() => setLogged(undefined)} />}
    </>
  );
}
