import { useQuery } from '@tanstack/react-query';
import { Link, useNavigate, useParams } from '@tanstack/react-router';
import { call, post } from '../../api/client.ts';
import { Field, Form } from '../../ui/Form.tsx';
import { Problem } from '../../ui/States.tsx';
import { Entry, NewPassword } from './Entry.tsx';

/** The one-time link: it signs the person in, and has them choose a password. */
export function UseLink() {
  const { token } = useParams({ from: '/sign-in/$token' });
  const navigate = useNavigate();
  const { data: me, error } = useQuery({
    queryKey: ['sign-in link', token],
    queryFn: () => post('/auth/link', { token }).then(() => call('whoami')),
    staleTime: 'static',
  });
  if (error) {
    return (
      <Entry title="This link does not work">
        <Problem error={error} />
        <Link className="button" to="/">
          Go to Nightdesk
        </Link>
      </Entry>
    );
  }
  if (!me) return <main className="entry" />;

  async function save({ email, password }: Record<string, string>) {
    if (email !== me?.email) await call('update_settings', { email });
    await call('set_password', { password });
    await navigate({ to: '/', replace: true });
  }
  return (
    <Entry title={`Welcome${me.has_password ? ' back' : ''}, ${me.name}`}>
      <p className="muted">You are signed in. Choose a {me.has_password && 'new '}password for next time.</p>
      <Form submit="Save and continue" onSubmit={save}>
        <Field
          label="Email"
          name="email"
          autoComplete="username"
          inputMode="email"
          defaultValue={me.email}
          required
        />
        <NewPassword />
      </Form>
      <Link className="button quiet" to="/" replace>
        Not now
      </Link>
    </Entry>
  );
}
