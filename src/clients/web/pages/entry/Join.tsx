import { useQuery } from '@tanstack/react-query';
import { useNavigate, useParams } from '@tanstack/react-router';
import { post } from '../../api/client.ts';
import { Field, Form } from '../../ui/Form.tsx';
import { Problem } from '../../ui/States.tsx';
import { Entry, NewPassword } from './Entry.tsx';

export function Join() {
  const { token } = useParams({ from: '/join/$token' });
  const navigate = useNavigate();
  const { data: invitation, error } = useQuery({
    queryKey: ['invitation', token],
    queryFn: () =>
      post<{ workspace: string; email: string; invited_by: string }>('/auth/invitation', { token }),
  });
  if (error) {
    return (
      <Entry title="This invitation does not work">
        <Problem error={error} />
      </Entry>
    );
  }
  if (!invitation) return <main className="entry" />;

  async function join({ name, password }: Record<string, string>) {
    await post('/auth/join', { token, name, password });
    await navigate({ to: '/', replace: true });
  }
  return (
    <Entry title={`Join ${invitation.workspace}`}>
      <p className="muted">{invitation.invited_by} has invited you to their Nightdesk.</p>
      <Form submit="Join" onSubmit={join}>
        <Field label="Email" autoComplete="username" value={invitation.email} readOnly />
        <Field label="Your name" name="name" autoComplete="name" autoFocus required />
        <NewPassword />
      </Form>
    </Entry>
  );
}
