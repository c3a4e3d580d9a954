// What each kind of decision says and offers.
import { exactJson } from '../../../core/text.ts';
import { CHOICES, type DecisionView } from '../../../features/decisions/index.ts';
import { fromMarkdown } from './mrkdwn.ts';

export interface Contents {
  /** Follows the asker's name. */
  verb: string;
  /** In mrkdwn, not yet inert. The first is the gist, and stays after the decision has ended. */
  texts: string[];
  /** What one click can choose. */
  choices: { choice: string; label: string; primary: boolean }[];
  /** What needs more than a click: its choice, its button, and what its field asks for. */
  inWords: { choice?: string; label: string; field: string };
  links?: string[];
  /** How many unmet items it shows. An answer says so, in case there are more by then. */
  unmet?: number;
}

type Of<Kind> = Extract<DecisionView, { kind: Kind }>;

const titled = (title: string, text?: string) => (text ? [`*${title}*\n${fromMarkdown(text)}`] : []);
const listed = (title: string, lines: string[] = []) => titled(title, lines.join('\n'));
const mark = (yes: boolean) => (yes ? '✓' : '✗');

function question({
  question,
  options = [],
  recommended,
  recommendation,
  reasoning,
}: Of<'question'>): Contents {
  const choices = options.map(({ id, label }) => ({ choice: id, label, primary: id === recommended }));
  // Buttons show only the start of a long label, so numbers tie them to the list.
  const numbered = choices.some(({ label }) => label.length > 30);
  const number = (index: number) => (numbered ? `${index + 1}. ` : '');
  return {
    verb: 'asks',
    texts: [
      fromMarkdown(question),
      ...options.map(({ label, consequence }, index) =>
        [`*${number(index)}${label}*`, consequence && fromMarkdown(consequence)].filter(Boolean).join('\n'),
      ),
      `*Recommended:* ${fromMarkdown(recommendation)}`,
      `*Why:* ${fromMarkdown(reasoning)}`,
    ],
    choices: [
      ...choices.map((choice, index) => ({ ...choice, label: number(index) + choice.label })),
      ...(recommended ? [] : [{ choice: 'recommended', label: 'Go with the recommendation', primary: true }]),
    ],
    inWords: { label: 'Answer in words', field: 'Your answer' },
  };
}

const plan = ({ plan, steps }: Of<'plan'>): Contents => ({
  verb: 'proposes a plan',
  texts: [
    fromMarkdown(plan),
    ...listed(
      'Steps',
      steps?.map((step, index) => `${index + 1}. ${step}`),
    ),
  ],
  choices: [{ choice: 'approve', label: CHOICES.plan.approve, primary: true }],
  inWords: { choice: 'revise', label: CHOICES.plan.revise, field: 'What should change?' },
});

const completion = ({ summary, unmet, criteria, checks, links, base }: Of<'completion'>): Contents => ({
  verb: 'reports it done',
  texts: [
    fromMarkdown(summary),
    ...listed(
      '⚠️ Not met',
      unmet?.map((line) => `• ${line}`),
    ),
    ...listed(
      'Criteria',
      criteria?.map(({ text, met, evidence }) => `${mark(met)} ${text}${evidence ? `: ${evidence}` : ''}`),
    ),
    ...listed(
      'Checks, as reported',
      checks?.map(({ name, passed }) => `${mark(passed)} ${name}`),
    ),
    ...listed('Started from', base === undefined ? undefined : [base]),
  ],
  links,
  unmet: unmet?.length ?? 0,
  choices: [{ choice: 'accept', label: CHOICES.completion.accept, primary: !unmet }],
  inWords: { choice: 'send_back', label: CHOICES.completion.send_back, field: 'What is left to do?' },
});

const proposal = (decision: Of<'proposal'>): Contents => ({
  verb: 'proposes this task',
  texts: [
    fromMarkdown(decision.description ?? ''),
    ...titled('Notes for the agent', decision.notes_for_agent),
    ...listed(
      'Criteria',
      decision.acceptance_criteria?.map((line) => `• ${line}`),
    ),
    ...titled('Assignee', decision.assignee),
    ...titled('Source', decision.source),
    ...titled('Requested by', decision.requested_by),
  ],
  choices: [
    { choice: 'accept', label: CHOICES.proposal.accept, primary: true },
    { choice: 'reject', label: CHOICES.proposal.reject, primary: false },
  ],
  inWords: { choice: 'merge', label: CHOICES.proposal.merge, field: 'The task to merge it into' },
});

const permission = ({ tool, arguments: given, why }: Of<'permission'>): Contents => ({
  verb: 'asks for permission',
  texts: why
    ? [why]
    : [`To call \`${tool}\` once, with:`, `\`\`\`${exactJson(given).replaceAll('`', '\\u0060')}\`\`\``],
  choices: Object.entries(CHOICES.permission).map(([choice, label]) => ({ choice, label, primary: false })),
  inWords: { choice: 'deny', label: 'Deny with a note', field: 'Why not?' },
});

export function contentsOf(decision: DecisionView): Contents {
  switch (decision.kind) {
    case 'question':
      return question(decision);
    case 'plan':
      return plan(decision);
    case 'completion':
      return completion(decision);
    case 'permission':
      return permission(decision);
    case 'proposal':
      return proposal(decision);
  }
}
