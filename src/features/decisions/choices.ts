// What each kind of decision offers, and which of that a person has chosen.
import type { DecisionContents, DecisionKind, Option } from '../../../db/shapes.ts';
import { compact, flag } from '../../core/compact.ts';
import { Refusal } from '../../core/errors.ts';
import { foldCase, quote } from '../../core/text.ts';
import { type Answer, type Decision, decisionRef } from './decision.ts';

interface Choice {
  /** What `decide` takes as `choice`. */
  id: string;
  label: string;
  /** The argument of `decide` that must come with it, and how to ask the person for that. */
  needs?: { argument: 'note' | 'into'; prompt: string };
  /** It is safe to take with one key, or for several decisions at once. */
  suggested?: true;
}

const noteOn = (prompt: string) => ({ argument: 'note', prompt }) as const;

/** Of every kind but a question, the first says yes to the agent and the second says no. */
const CHOICES: { [Kind in DecisionKind]: (content: DecisionContents[Kind]) => Choice[] } = {
  question: ({ options = [], recommended, recommendation }) => [
    ...options.map(({ id, label }) => compact({ id, label, suggested: flag(id === recommended) })),
    ...(recommended ? [] : [{ id: 'recommended', label: recommendation, suggested: true as const }]),
  ],
  plan: () => [
    { id: 'approve', label: 'Approve', suggested: true },
    { id: 'revise', label: 'Revise', needs: noteOn('What should change?') },
  ],
  completion: ({ unmet }) => [
    compact({ id: 'accept', label: 'Accept', suggested: flag(!unmet) }),
    { id: 'send_back', label: 'Send back', needs: noteOn('What is left to do?') },
  ],
  permission: () => [
    { id: 'allow', label: 'Allow' },
    { id: 'deny', label: 'Deny' },
  ],
  proposal: () => [
    { id: 'accept', label: 'Accept', suggested: true },
    { id: 'reject', label: 'Reject' },
    { id: 'merge', label: 'Merge', needs: { argument: 'into', prompt: 'Into which task?' } },
  ],
};

export const choicesOf = <Kind extends DecisionKind>({
  kind,
  content,
}: {
  kind: Kind;
  content: DecisionContents[Kind];
}) => CHOICES[kind](content);

export function optionNamed(options: Option[], name: string, first: 'id' | 'label'): Option | undefined {
  const by = (field: 'id' | 'label') => options.find((option) => foldCase(option[field]) === foldCase(name));
  return by(first) ?? by(first === 'id' ? 'label' : 'id');
}

function answerQuestion(content: DecisionContents['question'], choice: string): Answer | undefined {
  const { options = [], recommended, recommendation } = content;
  if (foldCase(choice) === 'recommended')
    return { choice: recommended ?? 'recommended', label: recommendation };
  const option = optionNamed(options, choice, 'id') ?? options.find(({ id }) => id === `o${choice}`);
  return option && { choice: option.id, label: option.label };
}

export function readAnswer(decision: Decision, { choice, note }: Answer): Answer {
  const refuse = (offered: string[], or = '') => {
    const fault =
      choice === undefined
        ? `${decisionRef(decision)} needs a choice`
        : `${quote(choice)} is not a choice of ${decisionRef(decision)}`;
    return new Refusal('validation', `${fault}. Give one of ${offered.join(', ')}${or}.`, {
      choices: offered,
    });
  };

  if (decision.kind === 'question') {
    if (choice === undefined && note !== undefined) return { note };
    const answer = choice === undefined ? undefined : answerQuestion(decision.content, choice);
    if (answer) return { ...answer, note };
    throw refuse(
      [...(decision.content.options ?? []).map(({ id }) => id), 'recommended'],
      ', or answer in words with note',
    );
  }

  const offered = choicesOf(decision);
  const chosen = offered.find(({ id }) => id === foldCase(choice ?? '').replace(/[ -]/g, '_'));
  if (!chosen) throw refuse(offered.map(({ id }) => id));
  if (chosen.needs?.argument === 'note' && note === undefined)
    throw new Refusal('validation', `${chosen.id} needs a note that tells the agent what to change.`);
  return { choice: chosen.id, label: chosen.label, note };
}
