import { Link } from '@tanstack/react-router';
import { useState } from 'react';
import { useWrite } from '../../api/queries.ts';
import type { Brief } from '../../api/types.ts';
import { eventWords } from '../../ui/event-words.ts';
import { Form } from '../../ui/Form.tsx';
import { useDraft } from '../../ui/hooks.ts';
import { Who } from '../../ui/icons.tsx';
import { Markdown } from '../../ui/Markdown.tsx';
import { Section } from '../../ui/Section.tsx';
import { Time } from '../../ui/Time.tsx';

type Entry = NonNullable<Brief['thread']>[number];

const NEWEST = 40;

/** The decision beside each of these says it better. */
const IMPLIED = ['task.parked', 'task.resumed', 'task.accepted'];

function wordsOf(entry: Entry, task: Brief): string | undefined {
  const decision = task.decisions?.find(({ ref }) => ref === entry.decision);
  if (entry.type === 'decision.opened')
    return decision && 'question' in decision ? decision.question : undefined;
  if (entry.type === 'decision.decided')
    return [decision?.answer?.label, decision?.answer?.note].filter(Boolean).join('\n\n');
  return entry.type === 'decision.withdrawn' ? decision?.closed?.reason : entry.body;
}

export function Thread({ task }: { task: Brief }) {
  const comment = useWrite('comment_on_task');
  const [body, setBody] = useDraft(`${task.ref} comment`);
  const [whole, setWhole] = useState(false);
  const entries = [...(task.thread ?? []).filter(({ type }) => !IMPLIED.includes(type)).entries()];
  return (
    <Section title="Thread">
      {!whole && entries.length > NEWEST && (
        <button type="button" className="add-line" onClick={() => setWhole(true)}>
          Show {entries.length - NEWEST} earlier
        </button>
      )}
      <ol className="thread">
        {entries.slice(whole ? 0 : -NEWEST).map(([index, entry]) => {
          const words = wordsOf(entry, task);
          return (
            <li key={index} data-spoken={words ? true : undefined}>
              <p className="byline faint">
                <Who name={entry.by} agent={entry.by_agent} />
                {entry.type !== 'comment' && <span>{eventWords(entry)}</span>}
                {entry.decision && (
                  <Link to="/d/$decision" params={{ decision: entry.decision }}>
                    {entry.decision}
                  </Link>
                )}
                {entry.via === 'slack' && <span>in Slack</span>}
                <span aria-hidden="true">·</span>
                <Time at={entry.at} />
              </p>
              {words && <Markdown>{words}</Markdown>}
            </li>
          );
        })}
      </ol>
      <Form
        submit="Comment"
        className="comment"
        onSubmit={() => comment.mutateAsync({ task: task.ref, body }).then(() => setBody(undefined))}
      >
        <textarea
          aria-label="Comment"
          placeholder="Leave a comment. Agents read it with their next brief."
          dir="auto"
          required
          value={body ?? ''}
          onChange={(event) => setBody(event.target.value)}
        />
      </Form>
    </Section>
  );
}
