import { useNavigate } from '@tanstack/react-router';
import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { DECISION_KINDS } from '../../../../core/decision-kinds.ts';
import { useRead } from '../../api/queries.ts';
import type { Decision } from '../../api/types.ts';
import { readDraft, useKeys } from '../../ui/hooks.ts';
import { KindIcon, Who } from '../../ui/icons.tsx';
import { Markdown } from '../../ui/Markdown.tsx';
import { Pending, Problem } from '../../ui/States.tsx';
import { TaskLink } from '../../ui/TaskLink.tsx';
import { Time } from '../../ui/Time.tsx';
import { About } from './About.tsx';
import { Actions, Options } from './Actions.tsx';
import { type Answer, noteDraft, refusals } from './answers.ts';
import { Content, hasTaskTitle } from './Content.tsx';
import { Together } from './Together.tsx';
import { useAnswering } from './useAnswering.ts';
import type { Row } from './useInbox.ts';

interface Props {
  inbox: Row[];
  onAnswer(label: string, answers: Answer[]): void;
  onBack(): void;
  onNext(): void;
  /** False while the keys belong to a selection of several. */
  keys: boolean;
}

function Frame({
  decision,
  place,
  onBack,
  children,
}: {
  decision?: Decision;
  place?: string;
  onBack(): void;
  children: ReactNode;
}) {
  return (
    <article className="decision" aria-label={decision ? `Decision ${decision.ref}` : 'Decision'}>
      <header className="bar">
        <button
          type="button"
          className="icon-button narrow-only"
          aria-label="Back to the inbox"
          onClick={onBack}
        >
          <ChevronLeft />
        </button>
        {decision && (
          <>
            <KindIcon kind={decision.kind} />
            <strong>{DECISION_KINDS[decision.kind].name}</strong>
            <span className="ref">{decision.ref}</span>
            <span className="faint byline">
              <Who name={decision.asked_by} agent={decision.by_agent} />
              <Time at={decision.created_at} />
            </span>
          </>
        )}
        <span className="faint end">{place}</span>
      </header>
      {children}
    </article>
  );
}

const Body = ({ decision, children }: { decision: Decision; children: ReactNode }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
  <div className="scroller" tabIndex={0}>
    <div className="reading">
      {!hasTaskTitle(decision) && decision.task && (
        <TaskLink task={{ ref: decision.task, title: decision.task_title }} />
      )}
      {children}
      {decision.task && <About task={decision.task} kind={decision.kind} />}
    </div>
  </div>
);

export function DecisionPane({
  decision,
  place,
  inbox,
  onAnswer,
  onBack,
  keys,
}: Props & { decision: Decision; place?: string }) {
  const navigate = useNavigate();
  const answering = useAnswering(decision, onAnswer, keys);
  useKeys({ o: () => decision.task && navigate({ to: '/t/$task', params: { task: decision.task } }) });
  return (
    <Frame decision={decision} place={place} onBack={onBack}>
      <Body decision={decision}>
        <Content decision={decision} />
        {decision.kind === 'question' && <Options decision={decision} answering={answering} />}
        <Together decision={decision} inbox={inbox} onAnswer={onAnswer} />
      </Body>
      <footer className="actions">
        <Problem error={refusals.useValue()[decision.ref]} />
        <Actions decision={decision} answering={answering} />
      </footer>
    </Frame>
  );
}

function Outcome({ decision: { answer, closed, status, ref } }: { decision: Decision }) {
  const ending = answer ?? closed;
  const words = answer?.note ?? closed?.reason;
  const unsent = readDraft(noteDraft({ ref }));
  return (
    <div className="outcome" role="status">
      <p>
        <strong>{ending?.by}</strong>{' '}
        {answer ? 'answered' : status === 'expired' ? 'let this expire' : 'withdrew this'}{' '}
        {ending && <Time at={ending.at} />}
        {answer?.label && (
          <>
            : <strong>{answer.label}</strong>
          </>
        )}
      </p>
      {words && <Markdown>{words}</Markdown>}
      {unsent && unsent !== words && <p className="faint">Your note, which was not sent: {unsent}</p>}
    </div>
  );
}

/** A decision that is not among the open ones on the screen: it has ended, is new, or waits for someone else. */
export function FetchedDecision({ decisionRef, ...props }: Props & { decisionRef: string }) {
  const query = useRead('get_decision', { decision: decisionRef });
  const decision = query.data?.decision as Decision | undefined;
  useKeys({ Enter: decision && decision.status !== 'open' && props.keys ? props.onNext : undefined });
  if (decision?.status === 'open') return <DecisionPane decision={decision} {...props} />;
  return (
    <Frame decision={decision} onBack={props.onBack}>
      {decision ? (
        <>
          <Body decision={decision}>
            <Outcome decision={decision} />
            <Content decision={decision} />
          </Body>
          <footer className="actions">
            <div className="cluster">
              <button type="button" className="button primary" onClick={props.onNext}>
                Next <kbd>↵</kbd>
              </button>
            </div>
          </footer>
        </>
      ) : (
        <Pending query={query} />
      )}
    </Frame>
  );
}
