import { useList, useMe, useWrite } from '../../api/queries.ts';
import { Confirm } from '../../ui/Confirm.tsx';
import { Copyable } from '../../ui/Copyable.tsx';
import { Field, Form, SelectField } from '../../ui/Form.tsx';
import { Menu } from '../../ui/Menu.tsx';
import { Section } from '../../ui/Section.tsx';
import { Time } from '../../ui/Time.tsx';
import { complain } from '../../ui/toasts.tsx';
import { Rows } from './Rows.tsx';

const ROLES = [
  { value: 'member', name: 'Member' },
  { value: 'owner', name: 'Owner' },
];

function Invitations() {
  const invite = useWrite('invite_person');
  const revoke = useWrite('revoke_invitation');
  return (
    <Section title="Invite someone">
      <Form
        className="panel"
        submit="Make a link"
        onSubmit={(values, form) => invite.mutateAsync(values).then(() => form.reset())}
      >
        <div className="fields">
          <Field label="Email" name="email" inputMode="email" autoCapitalize="none" required />
          <SelectField label="Role" name="role">
            {ROLES.map(({ value, name }) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </SelectField>
        </div>
        {invite.data && (
          <>
            <p className="muted">
              Send this to {invite.data.invitation.email}. It works once, and is shown only now.
            </p>
            <Copyable label="the link" text={invite.data.url} />
          </>
        )}
      </Form>
      <Rows list={useList('list_invitations')}>
        {({ id, email, role, expires_at }) => (
          <>
            <div className="row-text">
              <strong>{email}</strong>
              <small>
                Invited as {role} · expires <Time at={expires_at} />
              </small>
            </div>
            <button
              type="button"
              className="button quiet"
              onClick={() => revoke.mutate({ id }, { onError: complain })}
            >
              Withdraw
            </button>
          </>
        )}
      </Rows>
    </Section>
  );
}

export function People() {
  const isOwner = useMe().role === 'owner';
  const setRole = useWrite('set_role');
  const remove = useWrite('remove_person');
  return (
    <>
      <p className="muted">
        Everyone answers for their own tasks. Owners can also answer for others, and invite and remove people.
      </p>
      <Rows list={useList('list_people')}>
        {({ name, email, role, you }) => (
          <>
            <div className="row-text">
              <strong>
                {name} {you && <span className="tag">You</span>}
              </strong>
              <small>{email}</small>
            </div>
            {isOwner && !you && (
              <Confirm
                action="Remove"
                title={`Remove ${name}?`}
                onConfirm={() => remove.mutateAsync({ person: email })}
              >
                Their keys and agents stop at once. Their open tasks and decisions pass to you.
              </Confirm>
            )}
            {isOwner ? (
              <Menu
                label={`Role of ${name}`}
                choices={ROLES}
                value={role}
                onChoose={(role) => setRole.mutate({ person: email, role }, { onError: complain })}
              />
            ) : (
              <span className="tag">{ROLES.find(({ value }) => value === role)?.name}</span>
            )}
          </>
        )}
      </Rows>
      {isOwner && <Invitations />}
    </>
  );
}
