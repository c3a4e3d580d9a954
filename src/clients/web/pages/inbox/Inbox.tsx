import { useLocation, useNavigate, useParams } from '@tanstack/react-router';
import { ArrowUp } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useIsNarrow, useKeys, useTitle } from '../../ui/hooks.ts';
import { Pending } from '../../ui/States.tsx';
import { useSelection } from '../../ui/selection.ts';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { AllClear } from './AllClear.tsx';
import { type Answer, hold, sendAll, takenBack } from './answers.ts';
import { suggestionOf } from './choices.ts';
import { DecisionPane, FetchedDecision } from './DecisionPane.tsx';
import { InboxRow } from './InboxRow.tsx';
import { LastNight } from './LastNight.tsx';
import { Several } from './Several.tsx';
import { useInbox } from './useInbox.ts';

/**
 * The decision that is open. It is state, which a key press changes at once, and the address follows it:
 * were it the other way round, a quick second press could land on the decision before.
 */
function useChosen() {
  const navigate = useNavigate();
  const linked = useParams({ strict: false }).decision?.toUpperCase();
  const echo = useLocation({ select: ({ state }) => state.echo });
  const [chosen, setChosen] = useState(linked);
  useEffect(() => {
    if (!echo) setChosen(linked);
  }, [linked, echo]);
  function choose(decision: string | undefined, { push = false } = {}) {
    setChosen(decision);
    const how = { replace: !push, state: { echo: decision !== undefined } };
    void navigate(decision ? { to: '/d/$decision', params: { decision }, ...how } : { to: '/', ...how });
  }
  return [chosen, choose] as const;
}

export function Inbox() {
  const { query, rows, arrived, showAll, sweep } = useInbox();
  const narrow = useIsNarrow();
  const [chosen, choose] = useChosen();
  const selection = useSelection(rows.filter((row) => !row.gone && suggestionOf(row)));
  const index = chosen ? rows.findIndex(({ ref }) => ref === chosen) : narrow ? -1 : 0;
  const current = rows[index];
  const waiting = rows.filter(({ gone }) => !gone).length;
  useTitle(waiting > 0 ? `(${waiting}) Inbox` : 'Inbox');

  useEffect(() => sendAll, []);
  const returned = takenBack.useValue();
  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new taking back moves the selection
  useEffect(() => {
    if (returned) choose(returned.ref);
    takenBack.set(undefined);
  }, [returned]);

  function moveOn(from: string[]) {
    const stays = ({ ref, gone }: (typeof rows)[number]) => !gone && !from.includes(ref);
    sweep();
    choose((rows.slice(Math.max(index, 0)).find(stays) ?? rows.findLast(stays))?.ref);
  }
  function answer(label: string, answers: Answer[]) {
    hold(label, answers);
    selection.set([]);
    moveOn(answers.map(({ decision }) => decision));
  }
  const step = (by: number) => () => rows[index + by] && choose(rows[index + by]?.ref);
  useKeys({
    j: step(1),
    k: step(-1),
    n: showAll,
    x: () => current && selection.toggle(current.ref),
    Escape: () => selection.set([]),
  });

  if (!query.data) return <Pending query={query} />;
  if (rows.length === 0 && !chosen) return <AllClear />;
  const several = selection.picked.length > 0;
  const pane = {
    inbox: rows,
    onAnswer: answer,
    onBack: () => choose(undefined),
    onNext: () => moveOn([chosen ?? '']),
    keys: !several,
  };
  return (
    <div className="inbox" data-open={chosen !== undefined || undefined}>
      <LastNight />
      <div className="inbox-list">
        <header className="bar">
          <h1>Inbox</h1>
          <span className="faint">{waiting}</span>
          {arrived > 0 && (
            <button type="button" className="button primary arrived" onClick={showAll}>
              <ArrowUp /> {arrived} new <kbd>N</kbd>
            </button>
          )}
        </header>
        <VirtualList label="Decisions" items={rows} rowHeight={64} active={index}>
          {(row) => (
            <InboxRow
              row={row}
              current={row === current}
              selection={selection}
              onOpen={() => choose(row.ref, { push: narrow })}
            />
          )}
        </VirtualList>
        {several && (
          <Several decisions={selection.picked} onAnswer={answer} onCancel={() => selection.set([])} />
        )}
      </div>
      {current && !current.gone ? (
        <DecisionPane
          key={current.ref}
          decision={current}
          place={`${index + 1} of ${rows.length}`}
          {...pane}
        />
      ) : (
        (current ?? chosen) && (
          <FetchedDecision
            key={current?.ref ?? chosen}
            decisionRef={current?.ref ?? chosen ?? ''}
            {...pane}
          />
        )
      )}
    </div>
  );
}
