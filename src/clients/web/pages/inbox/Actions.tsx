import { type KeyboardEvent, lazy, type MouseEvent, Suspense } from 'react';
import type { Decision, DecisionOf } from '../../api/types.ts';
import { Checkbox, focusAtEnd } from '../../ui/Form.tsx';
import { Markdown } from '../../ui/Markdown.tsx';
import { Section } from '../../ui/Section.tsx';
import { labelOf } from './choices.ts';
import type { Answering } from './useAnswering.ts';

const TaskSearch = lazy(async () => ({ default: (await import('../../ui/TaskSearch.tsx')).TaskSearch }));

/** The second half of a double click would land on the next decision. */
const single = (action: () => void) => (event: MouseEvent) => event.detail < 2 && action();

/** A question's options, each one a button. */
export function Options({ decision, answering }: { decision: DecisionOf<'question'>; answering: Answering }) {
  const consequences = decision.options?.map(({ consequence }) => consequence) ?? [];
  return (
    <>
      <div className="options">
        {answering.choices.map((choice, index) => (
          <button
            key={choice.id}
            disabled={choice.forbidden}
            type="button"
            className="option"
            data-suggested={choice.suggested || undefined}
            onClick={single(() => answering.give(choice))}
          >
            <kbd>{index + 1}</kbd>
            <span className="option-text" dir="auto">
              <span className="option-head">
                <strong>{choice.label}</strong>
                {choice.suggested && <span className="tag accent">Recommended</span>}
              </span>
              {consequences[index] && <span className="consequence">{consequences[index]}</span>}
            </span>
          </button>
        ))}
      </div>
      <Section title="Why it recommends that">
        <Markdown>{decision.reasoning}</Markdown>
      </Section>
    </>
  );
}

export function Actions({ decision, answering }: { decision: Decision; answering: Answering }) {
  const { choices, give, note, setNote, remember, setRemember, merging, setMerging } = answering;
  const isQuestion = decision.kind === 'question';
  const writing = note !== undefined;
  const withNote = choices.find(({ needs }) => needs?.argument === 'note');
  const prompt = isQuestion ? 'Your answer, or a note to go with an option' : withNote?.needs?.prompt;

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape') note?.trim() ? event.currentTarget.blur() : setNote(undefined);
    if (event.key === 'Enter' && (event.metaKey || event.ctrlKey) && (isQuestion || withNote)) give(withNote);
  }

  return (
    <>
      {writing && (
        <textarea
          ref={focusAtEnd}
          aria-label="Note"
          placeholder={prompt ?? 'A note to go with your choice'}
          dir="auto"
          value={note}
          onChange={(event) => setNote(event.target.value)}
          onKeyDown={onKeyDown}
        />
      )}
      <div className="cluster">
        {isQuestion ? (
          <>
            <button type="button" className={`button ${writing ? 'primary' : ''}`} onClick={() => give()}>
              {writing ? 'Send this answer' : 'Answer in words'} <kbd>{writing ? 'Ctrl ↵' : 'W'}</kbd>
            </button>
            <Checkbox checked={remember} onChange={() => setRemember(!remember)}>
              Remember for {decision.project ?? 'all tasks'}
            </Checkbox>
          </>
        ) : (
          choices.map((choice, index) => {
            const leads = writing && withNote ? choice === withNote : choice.suggested;
            return (
              <button
                key={choice.id}
                disabled={choice.forbidden}
                type="button"
                className={`button large ${leads ? 'primary' : ''}`}
                onClick={single(() => give(choice))}
              >
                {labelOf(decision, choice)}
                {choice.needs && !(writing && choice === withNote) && '…'}{' '}
                <kbd>{writing && choice === withNote ? 'Ctrl ↵' : index + 1}</kbd>
              </button>
            );
          })
        )}
      </div>
      <Suspense>
        {merging && (
          <TaskSearch
            title="Merge into which open task?"
            onClose={() => setMerging(false)}
            onPick={(into) =>
              give(
                choices.find(({ needs }) => needs?.argument === 'into'),
                into,
              )
            }
          />
        )}
      </Suspense>
    </>
  );
}
