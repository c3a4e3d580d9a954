import { Link } from '@tanstack/react-router';
import { Compass, TriangleAlert } from 'lucide-react';
import { Empty } from '../ui/States.tsx';

export const NotFound = () => (
  <main className="entry">
    <Empty icon={Compass} title="There is no such page">
      <Link className="button" to="/">
        Go to the inbox
      </Link>
    </Empty>
  </main>
);

export const Crashed = ({ error }: { error: unknown }) => (
  <Empty icon={TriangleAlert} title="This page could not be shown">
    <p role="alert">{error instanceof Error ? error.message : String(error)}</p>
    <button type="button" className="button" onClick={() => location.reload()}>
      Reload
    </button>
  </Empty>
);
