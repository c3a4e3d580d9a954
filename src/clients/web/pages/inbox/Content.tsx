// What each kind of decision shows.
import { Link } from '@tanstack/react-router';
import { TriangleAlert } from 'lucide-react';
import { gistOf } from '../../../../core/decision-kinds.ts';
import { exactJson } from '../../../../core/text.ts';
import type { Decision, DecisionOf } from '../../api/types.ts';
import { AgentMark } from '../../ui/icons.tsx';
import { Markdown } from '../../ui/Markdown.tsx';
import { Evidence, Verdict } from '../../ui/Proof.tsx';
import { Section } from '../../ui/Section.tsx';
import { assigneeName } from '../../ui/words.ts';
import { headlineOf } from './choices.ts';
import { Plan } from './Plan.tsx';

function Completion({
  decision: { unmet, summary, criteria, checks, links, base },
}: {
  decision: DecisionOf<'completion'>;
}) {
  const sorted = [...(criteria ?? []).entries()].sort(([, a], [, b]) => Number(a.met) - Number(b.met));
  return (
    <>
      {unmet && (
        <div className="callout red">
          <TriangleAlert />
          <ul aria-label="Unmet">
            {[...unmet.entries()].map(([index, fault]) => (
              <li key={index}>{fault}</li>
            ))}
          </ul>
        </div>
      )}
      <Markdown>{summary}</Markdown>
      {criteria && (
        <Section title="Criteria">
          <ul className="verdicts">
            {sorted.map(([index, { text, met, evidence, by_agent }]) => (
              <Verdict key={index} good={met}>
                {text} {by_agent && <AgentMark />}
                {evidence && <small>{evidence}</small>}
              </Verdict>
            ))}
          </ul>
        </Section>
      )}
      {(checks || links) && (
        <Section title="Reported by the agent">
          <Evidence checks={checks} links={links} base={base} />
        </Section>
      )}
    </>
  );
}

function Proposal({ decision }: { decision: DecisionOf<'proposal'> }) {
  const { description, notes_for_agent, acceptance_criteria, assignee, source, requested_by } = decision;
  return (
    <>
      <p className="muted">
        If you accept, it is assigned to{' '}
        <strong>
          {assignee === 'me'
            ? decision.asked_by
            : assigneeName(assignee).replace(/^(Any|Nobody)/, (word) => word.toLowerCase())}
        </strong>
        .{source && ` It comes from ${source}.`}
        {requested_by && (
          <>
            {' '}
            Requested by <bdi>{requested_by}</bdi>
            {decision.by_agent && ', the agent says'}.
          </>
        )}
      </p>
      {description && <Markdown>{description}</Markdown>}
      {acceptance_criteria && (
        <Section title="Criteria">
          <ul className="bullets">
            {[...acceptance_criteria.entries()].map(([index, text]) => (
              <li key={index}>{text}</li>
            ))}
          </ul>
        </Section>
      )}
      {notes_for_agent && (
        <Section title="Notes for the agent">
          <Markdown>{notes_for_agent}</Markdown>
        </Section>
      )}
    </>
  );
}

/** These are about their task as a whole, so its title heads them. */
export const hasTaskTitle = ({ kind }: Decision) => ['plan', 'completion', 'proposal'].includes(kind);

export function Content({ decision }: { decision: Decision }) {
  if (decision.kind === 'permission') {
    return (
      <>
        <h2 className="decision-title">{headlineOf(decision)}</h2>
        <p className="muted">
          {decision.why ?? 'If you allow it, exactly this call can run, once, within a day.'}
        </p>
        {!decision.why && <pre className="exact">{exactJson(decision.arguments)}</pre>}
      </>
    );
  }
  if (!hasTaskTitle(decision)) {
    const gist = gistOf(decision);
    return (
      <div className={gist.length < 240 && !gist.includes('\n') ? 'question' : undefined}>
        <Markdown>{gist}</Markdown>
      </div>
    );
  }
  return (
    <>
      <h2 className="decision-title" dir="auto">
        <Link to="/t/$task" params={{ task: decision.task ?? '' }}>
          <span className="ref">{[decision.task, decision.project].filter(Boolean).join(' · ')}</span>
          {decision.task_title}
        </Link>
      </h2>
      {decision.kind === 'plan' && <Plan decision={decision} />}
      {decision.kind === 'completion' && <Completion decision={decision} />}
      {decision.kind === 'proposal' && <Proposal decision={decision} />}
    </>
  );
}
