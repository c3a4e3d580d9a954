import { Link, useParams } from '@tanstack/react-router';
import { useTitle } from '../../ui/hooks.ts';
import { Calls } from './Calls.tsx';
import { Changes } from './Changes.tsx';
import { Health } from './Health.tsx';
import { Trash } from './Trash.tsx';

const SECTIONS = [
  { section: 'changes', name: 'Changes', Page: Changes },
  { section: 'calls', name: 'Calls', Page: Calls },
  { section: 'health', name: 'Health', Page: Health },
  { section: 'trash', name: 'Trash', Page: Trash },
] as const;

export function Activity() {
  const wanted = useParams({ strict: false }).section;
  const current = SECTIONS.find(({ section }) => section === wanted) ?? SECTIONS[0];
  useTitle(current.name);
  return (
    <>
      <header className="bar">
        <h1>Activity</h1>
        <nav className="tabs" aria-label="Activity">
          {SECTIONS.map(({ section, name }) => (
            <Link
              key={section}
              className="nav-item"
              to="/activity/{-$section}"
              params={{ section }}
              data-current={section === current.section || undefined}
            >
              {name}
            </Link>
          ))}
        </nav>
      </header>
      <current.Page />
    </>
  );
}
