// How each kind of decision is spoken of. The CLI, Slack and the Control Room show any kind from this and from
// its `choices`, and may add a richer view of their own.
import type { DecisionContents, DecisionKind } from '../../db/shapes.ts';

interface Words<Content> {
  name: string;
  /** Follows the asker's name, while it is open. */
  asks: string;
  /** The same in a history. */
  asked: string;
  /** On the page of the task that it parks. */
  waiting: string;
  /** Its main text, in Markdown. */
  gist(content: Content): string | undefined;
}

export const DECISION_KINDS: { [Kind in DecisionKind]: Words<DecisionContents[Kind]> } = {
  question: {
    name: 'Question',
    asks: 'asks',
    asked: 'asked',
    waiting: 'A question waits for an answer',
    gist: ({ question }) => question,
  },
  plan: {
    name: 'Plan',
    asks: 'proposes a plan',
    asked: 'proposed a plan',
    waiting: 'A plan waits for approval',
    gist: ({ plan }) => plan,
  },
  completion: {
    name: 'Review',
    asks: 'reports it done',
    asked: 'asked for review',
    waiting: 'Finished work waits for review',
    gist: ({ summary }) => summary,
  },
  permission: {
    name: 'Permission',
    asks: 'asks for permission',
    asked: 'asked for permission',
    waiting: 'An agent asks for permission',
    gist: ({ why }) => why,
  },
  proposal: {
    name: 'Proposal',
    asks: 'proposes this task',
    asked: 'proposed the task',
    waiting: 'This is a proposal',
    gist: ({ description }) => description,
  },
};

export const gistOf = <Kind extends DecisionKind>(decision: { kind: Kind } & DecisionContents[Kind]) =>
  DECISION_KINDS[decision.kind as Kind].gist(decision) ?? '';
