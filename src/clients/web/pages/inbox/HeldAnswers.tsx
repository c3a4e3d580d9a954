import { Check } from 'lucide-react';
import { useKeys } from '../../ui/hooks.ts';
import { heldAnswers, takeBack } from './answers.ts';

/** The last answer given, for as long as it can be taken back. */
export function HeldAnswers() {
  const held = heldAnswers.useValue().findLast(({ sent }) => !sent);
  useKeys({ z: takeBack });
  if (!held) return null;
  return (
    <div key={held.id} className="toast held">
      <Check />
      {held.decisions.length === 1 && <span className="ref">{held.decisions[0]?.decision}</span>}
      <bdi className="toast-text ellipsis">{held.label}</bdi>
      <button type="button" className="button quiet" onClick={takeBack}>
        Undo <kbd>Z</kbd>
      </button>
    </div>
  );
}
