import { count } from '../../../../core/words.ts';
import type { Decision } from '../../api/types.ts';
import { useKeys } from '../../ui/hooks.ts';
import type { Answer } from './answers.ts';
import { suggestionOf } from './choices.ts';

interface Props {
  decisions: Decision[];
  onAnswer(label: string, answers: Answer[]): void;
  onCancel(): void;
}

/** Says yes to all that are selected: each recommendation, plan, completion and proposal. */
export function Several({ decisions, onAnswer, onCancel }: Props) {
  const accept = () =>
    onAnswer(
      `Accepted ${count(decisions.length, 'decision')}`,
      decisions.map((decision) => ({ decision: decision.ref, choice: suggestionOf(decision)?.id })),
    );
  useKeys({ Enter: accept });
  return (
    <footer className="selection-bar">
      <button type="button" className="button primary" onClick={accept}>
        Accept {decisions.length} as recommended <kbd>↵</kbd>
      </button>
      <button type="button" className="button quiet" onClick={onCancel}>
        Cancel
      </button>
    </footer>
  );
}
