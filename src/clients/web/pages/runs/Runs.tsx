import { MoonStar } from 'lucide-react';
import { useList, useRead } from '../../api/queries.ts';
import { useTitle } from '../../ui/hooks.ts';
import { Section } from '../../ui/Section.tsx';
import { Empty, Pending } from '../../ui/States.tsx';
import { RunCard } from './RunCard.tsx';
import { Runners } from './Runners.tsx';
import { Month, Tonight } from './Spending.tsx';

export function Runs() {
  useTitle('Runs');
  // Minutes pass under a claim without anything being written.
  const spending = useRead('get_spending', {}, { refetchInterval: 30_000 });
  const { query, items, loadMore } = useList('list_runs');
  const lastEnded = items.find(({ ended_at }) => ended_at);
  return (
    <>
      <header className="bar">
        <h1>Runs</h1>
      </header>
      {spending.data && query.data ? (
        <div className="scroller">
          <div className="sheet">
            <div className="spending">
              <Tonight tonight={spending.data.tonight} />
              <Month nights={spending.data.nights} />
            </div>
            <Runners />
            <Section title="Runs">
              {items.map((run) => (
                <RunCard key={run.ref} run={run} startOpen={run === items[0] || run === lastEnded} />
              ))}
              {items.length === 0 && (
                <Empty icon={MoonStar} title="No runs yet">
                  <p>
                    When an agent works unattended, its night shows here as it happens. In your repository,
                    run:
                  </p>
                  <code>nightdesk init &amp;&amp; nightdesk runner --schedule 01:00</code>
                </Empty>
              )}
              {query.hasNextPage && (
                <button type="button" className="button" onClick={loadMore}>
                  Show earlier runs
                </button>
              )}
            </Section>
          </div>
        </div>
      ) : (
        <Pending query={query.data ? spending : query} />
      )}
    </>
  );
}
