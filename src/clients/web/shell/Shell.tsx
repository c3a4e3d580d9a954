import { Outlet, useNavigate } from '@tanstack/react-router';
import { lazy, Suspense } from 'react';
import { useLive } from '../api/live.ts';
import { SignedIn } from '../pages/entry/SignedIn.tsx';
import { HeldAnswers } from '../pages/inbox/HeldAnswers.tsx';
import { useKeys } from '../ui/hooks.ts';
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

export const Shell = () => (
  <SignedIn>
    <Room />
  </SignedIn>
);
