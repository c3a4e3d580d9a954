import { Outlet, useNavigate } from '@tanstack/react-router';
import { lazy, Suspense } from 'react';
import { useLive } from '../api/live.ts';
import { useRead } from '../api/queries.ts';
import { SignIn } from '../pages/entry/SignIn.tsx';
import { HeldAnswers } from '../pages/inbox/HeldAnswers.tsx';
import { useKeys } from '../ui/hooks.ts';
import { Pending } from '../ui/States.tsx';
import { Toasts } from '../ui/toasts.tsx';
import { PauseBanner } from './Pause.tsx';
import { overlay, PAGES } from './pages.ts';
import { Sidebar } from './Sidebar.tsx';

// Fetched once the first page is up, so that the first key press finds it there.
const Overlays = lazy(() => import('./Overlays.tsx'));

function Room() {
  const navigate = useNavigate();
  const { lost } = useLive();
  useKeys({
    ...Object.fromEntries(PAGES.map(({ keys, to }) => [keys, () => navigate({ to })])),
    '$mod+k': () => overlay.set(overlay.get() === 'palette' ? undefined : 'palette'),
    c: () => overlay.set('new task'),
    '?': () => overlay.set('shortcuts'),
    'Shift+?': () => overlay.set('shortcuts'),
  });
  return (
    <div className="room">
      <Sidebar />
      <main>
        {lost && (
          <p className="lost" role="status">
            Reconnecting to the server. What you see may be out of date.
          </p>
        )}
        <PauseBanner />
        <Outlet />
      </main>
      <Suspense>
        <Overlays />
      </Suspense>
      <Toasts>
        <HeldAnswers />
      </Toasts>
    </div>
  );
}

/** Signing in happens at whatever address was asked for, so a link opens its item afterwards. */
export function Shell() {
  const me = useRead('whoami');
  if (me.error?.code === 'unauthenticated') return <SignIn />;
  if (me.data) return <Room />;
  return <main className="entry">{me.error && <Pending query={me} />}</main>;
}
