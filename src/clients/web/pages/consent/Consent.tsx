import { useQuery } from '@tanstack/react-query';
import { useParams } from '@tanstack/react-router';
import { post } from '../../api/client.ts';
import { useMe } from '../../api/queries.ts';
import { Problem } from '../../ui/States.tsx';
import { Entry } from '../entry/Entry.tsx';
import { SignedIn } from '../entry/SignedIn.tsx';
import { Choices } from './Choices.tsx';
import './consent.css';

interface Asker {
  name: string;
  published_by?: string;
  redirect: string;
  on_this_device: boolean;
}

function Request() {
  const { request } = useParams({ from: '/consent/$request' });
  const me = useMe();
  const step = <Reply,>(name: string, body = {}) =>
    post<Reply>(`/consent/${encodeURIComponent(request)}/${name}`, body);
  const { data: asker, error } = useQuery({
    queryKey: ['consent', request],
    queryFn: () => step<Asker>('show'),
  });
  if (error) {
    return (
      <Entry title="This request does not work">
        <Problem error={error} />
      </Entry>
    );
  }
  if (!asker) return <main className="entry" />;

  async function answer(name: 'allow' | 'deny', choices?: object) {
    location.replace((await step<{ next: string }>(name, choices)).next);
  }
  return (
    <Entry title="Connect an app?">
      <dl className="consent-facts">
        <dt>App</dt>
        <dd>
          <bdi>{asker.name}</bdi>
          <small>
            {asker.published_by ? `As published by ${asker.published_by}` : 'The app chose this name'}
          </small>
        </dd>
        <dt>Returns to</dt>
        <dd>
          {asker.redirect}
          {asker.on_this_device && <small>A program on this device</small>}
        </dd>
        <dt>Works for</dt>
        <dd>
          <bdi>{me.name}</bdi>
          <small>{me.workspace}</small>
        </dd>
      </dl>
      <p className="muted">
        Allow it only if you have just asked it to connect. It can never decide or approve, and you can revoke
        it in Settings.
      </p>
      <Choices
        name={asker.name}
        onAllow={(choices) => answer('allow', choices)}
        onDeny={() => answer('deny')}
      />
    </Entry>
  );
}

export const Consent = () => (
  <SignedIn>
    <Request />
  </SignedIn>
);
