import { useState } from 'react';
import type { Refusal } from '../../../../core/errors.ts';
import { post } from '../../api/client.ts';
import { queryClient } from '../../api/queries.ts';
import { Field, Form, SelectField } from '../../ui/Form.tsx';
import { Entry } from './Entry.tsx';

export function SignIn() {
  const [workspaces, setWorkspaces] = useState<{ id: number; name: string }[]>();
  async function signIn(values: object) {
    await post('/auth/sign-in', values).catch((error: Refusal) => {
      setWorkspaces((known) => (error.details?.workspaces as typeof known) ?? known);
      throw error;
    });
    // All that was read for whoever was signed in before is dropped.
    await queryClient.resetQueries();
  }
  return (
    <Entry title="Sign in to Nightdesk">
      <Form submit="Sign in" onSubmit={signIn}>
        <Field
          label="Email"
          name="email"
          autoComplete="username"
          inputMode="email"
          autoCapitalize="none"
          autoFocus
          required
        />
        <Field label="Password" name="password" type="password" autoComplete="current-password" required />
        {workspaces && (
          <SelectField label="Workspace" name="workspace">
            {workspaces.map(({ id, name }) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </SelectField>
        )}
      </Form>
      <p className="faint">
        No password yet, or lost it? On the server, <code>nightdesk admin sign-in-link</code> prints a link.
      </p>
    </Entry>
  );
}
