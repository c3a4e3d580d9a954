// Reads what a person chose, against what the decision offers.
import type { DecisionContents, Option } from '../../../db/shapes.ts';
import { Refusal } from '../../core/errors.ts';
import { foldCase, quote } from '../../core/text.ts';
import { type Answer, type Decision, decisionRef } from './decision.ts';

/** The choices of every kind but a question, with their labels. The first is the one that says yes. */
export const CHOICES = {
  plan: { approve: 'Approve', revise: 'Revise' },
  completion: { accept: 'Accept', send_back: 'Send back' },
  permission: { allow: 'Allow', deny: 'Deny' },
  proposal: { accept: 'Accept', merge: 'Merge', reject: 'Reject' },
} as const;

const NEEDS_NOTE = ['revise', 'send_back'];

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

  const offered = Object.entries(CHOICES[decision.kind]);
  const chosen = offered.find(([name]) => name === foldCase(choice ?? '').replace(/[ -]/g, '_'));
  if (!chosen) throw refuse(offered.map(([name]) => name));
  const [name, label] = chosen;
  if (NEEDS_NOTE.includes(name) && note === undefined) {
    throw new Refusal('validation', `${name} needs a note that tells the agent what to change.`);
  }
  return { choice: name, label, note };
}
