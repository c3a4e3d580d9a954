import { useState } from 'react';
import type { Decision } from '../../api/types.ts';
import { useDraft, useKeys } from '../../ui/hooks.ts';
import { type Answer, noteDraft } from './answers.ts';
import { type Choice, labelOf, suggestionOf } from './choices.ts';

/** The state of answering one decision, and its keys. */
export function useAnswering(
  decision: Decision,
  onAnswer: (label: string, answers: Answer[]) => void,
  keys: boolean,
) {
  const { choices = [] } = decision;
  const [note, setNote] = useDraft(noteDraft(decision));
  const [remember, setRemember] = useState(false);
  const [merging, setMerging] = useState(false);
  const words = note?.trim() ? note : undefined;

  /** With no choice, the note is the answer. */
  function give(chosen?: Choice, into?: string) {
    if ((!chosen || chosen.needs?.argument === 'note') && !words) return setNote(note ?? '');
    if (chosen?.needs?.argument === 'into' && !into) return setMerging(true);
    const answer = {
      decision: decision.ref,
      choice: chosen?.id,
      note: words,
      into,
      remember: remember || undefined,
      unmet: decision.kind === 'completion' ? (decision.unmet?.length ?? 0) : undefined,
    };
    onAnswer(chosen ? labelOf(decision, chosen) : (words ?? ''), [answer]);
  }

  // A key that is held down must not run through the inbox.
  const press = (choice: Choice | undefined) =>
    keys && choice && !choice.forbidden ? (event: KeyboardEvent) => event.repeat || give(choice) : undefined;
  const isQuestion = decision.kind === 'question';
  useKeys({
    ...Object.fromEntries(choices.map((choice, index) => [String(index + 1), press(choice)])),
    Enter: note === undefined ? press(suggestionOf(decision)) : undefined,
    w: () => setNote(note ?? ''),
    m: isQuestion ? () => setRemember(!remember) : undefined,
  });
  return { choices, give, note, setNote, remember, setRemember, merging, setMerging };
}

export type Answering = ReturnType<typeof useAnswering>;
