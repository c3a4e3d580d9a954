// What each kind of decision says and offers.
import { DECISION_KINDS, gistOf } from '../../../core/decision-kinds.ts';
import { exactJson } from '../../../core/text.ts';
import type { DecisionView } from '../../../features/decisions/index.ts';
import { fromMarkdown } from './mrkdwn.ts';

export interface Contents {
  /** Follows the asker's name. */
  verb: string;
  /** In mrkdwn, not yet inert. The first is the gist, and stays after the decision has ended. */
  texts: string[];
  /** What one click can choose. */
  choices: { choice: string; label: string; primary: boolean }[];
  /** What needs more than a click: its choice, its button, and its field. */
  inWords: { choice?: string; label: string; argument: 'note' | 'into'; prompt: string };
  links?: string[];
  /** How many unmet items it shows. An answer says so, in case there are more by then. */
  unmet?: number;
}

type Of<Kind> = Extract<DecisionView, { kind: Kind }>;

const titled = (title: string, text?: string) => (text ? [`*${title}*\n${fromMarkdown(text)}`] : []);
const listed = (title: string, lines: string[] = []) => titled(title, lines.join('\n'));
const bullet = (line: string) => `• ${line}`;
const mark = (yes: boolean) => (yes ? '✓' : '✗');

/** Buttons show only the start of a long label, so numbers tie them to the list. */
const numberOf = ({ options = [] }: Of<'question'>, index: number) =>
  options.some(({ label }) => label.length > 30) ? `${index + 1}. ` : '';

/** What follows the gist. */
function details(decision: DecisionView): string[] {
  switch (decision.kind) {
    case 'question':
      return [
        ...(decision.options ?? []).map(({ label, consequence }, index) =>
          [`*${numberOf(decision, index)}${label}*`, consequence && fromMarkdown(consequence)]
            .filter(Boolean)
            .join('\n'),
        ),
        `*Recommended:* ${fromMarkdown(decision.recommendation)}`,
        `*Why:* ${fromMarkdown(decision.reasoning)}`,
      ];
    case 'plan':
      return listed(
        'Steps',
        decision.steps?.map((step, index) => `${index + 1}. ${step}`),
      );
    case 'completion':
      return [
        ...listed('⚠️ Not met', decision.unmet?.map(bullet)),
        ...listed(
          'Criteria',
          decision.criteria?.map(
            ({ text, met, evidence }) => `${mark(met)} ${text}${evidence ? `: ${evidence}` : ''}`,
          ),
        ),
        ...listed(
          'Checks, as reported',
          decision.checks?.map(({ name, passed }) => `${mark(passed)} ${name}`),
        ),
        ...titled('Started from', decision.base),
      ];
    case 'proposal':
      return [
        ...titled('Notes for the agent', decision.notes_for_agent),
        ...listed('Criteria', decision.acceptance_criteria?.map(bullet)),
        ...titled('Assignee', decision.assignee),
        ...titled('Source', decision.source),
        ...titled('Requested by', decision.requested_by),
      ];
    default:
      return [];
  }
}

const theCall = ({ tool, arguments: given }: Of<'permission'>) => [
  `To call \`${tool}\` once, with:`,
  `\`\`\`${exactJson(given).replaceAll('`', '\\u0060')}\`\`\``,
];

function buttonLabel(decision: DecisionView, { id, label }: { id: string; label: string }, index: number) {
  if (decision.kind !== 'question') return label;
  return id === 'recommended' ? 'Go with the recommendation' : numberOf(decision, index) + label;
}

/** The choice that needs words, or else the last with a note. A question takes words alone. */
function inWords({ kind, choices = [] }: DecisionView): Contents['inWords'] {
  const { id, label, needs } = choices.find((choice) => choice.needs) ?? choices.at(-1) ?? {};
  if (kind === 'question' || !label)
    return { label: 'Answer in words', argument: 'note', prompt: 'Your answer' };
  if (needs) return { choice: id, label, ...needs };
  return { choice: id, label: `${label} with a note`, argument: 'note', prompt: 'Why not?' };
}

export const contentsOf = (decision: DecisionView): Contents => ({
  verb: DECISION_KINDS[decision.kind].asks,
  texts:
    decision.kind === 'permission' && !decision.why
      ? theCall(decision)
      : [fromMarkdown(gistOf(decision)), ...details(decision)],
  choices: (decision.choices ?? [])
    .filter(({ needs }) => !needs)
    .map((choice, index) => ({
      choice: choice.id,
      label: buttonLabel(decision, choice, index),
      primary: choice.suggested === true,
    })),
  inWords: inWords(decision),
  ...(decision.kind === 'completion' && { links: decision.links, unmet: decision.unmet?.length ?? 0 }),
});
