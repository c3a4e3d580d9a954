import type { Result } from '../../../../contract.ts';
import { Section } from '../../ui/Section.tsx';

type Line = Result<'undo'>['undone'][number] & { why?: string };

const MOST_TASKS = 200;

/** Changes under their tasks, each task's in the order that they were made. */
export function Lines({ title, lines }: { title: string; lines: Line[] }) {
  if (lines.length === 0) return null;
  const byTask = new Map<string | undefined, Line[]>();
  for (const line of lines) byTask.set(line.task, [line, ...(byTask.get(line.task) ?? [])]);
  return (
    <Section title={title}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <ul className="rows undo-lines" aria-label={title} tabIndex={0}>
        {[...byTask].slice(0, MOST_TASKS).map(([task, own]) => (
          <li key={task ?? ''}>
            <div className="row-text">
              {task && (
                <span className="ellipsis">
                  <span className="ref">{task}</span> <bdi>{own[0]?.title}</bdi>
                </span>
              )}
              <small>{own.map(({ what }) => what).join(' · ')}</small>
              {[...new Set(own.map(({ why }) => why))].map(
                (why) =>
                  why && (
                    <small key={why} className="why">
                      {why}
                    </small>
                  ),
              )}
            </div>
          </li>
        ))}
        {byTask.size > MOST_TASKS && <li className="faint">And {byTask.size - MOST_TASKS} more tasks.</li>}
      </ul>
    </Section>
  );
}
