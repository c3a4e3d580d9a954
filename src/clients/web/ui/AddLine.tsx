import { useMutation } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import type { FormEvent } from 'react';
import { readDraft, useDraft } from './hooks.ts';
import { Problem } from './States.tsx';

/** A line that adds one item on Enter. It is ready for the next at once, and a refusal puts the text back. */
export function AddLine({
  id,
  label,
  onAdd,
}: {
  id: string;
  label: string;
  onAdd(text: string): Promise<unknown>;
}) {
  const [text, setText] = useDraft(id);
  const adding = useMutation({
    // One after another, so that they keep their order.
    scope: { id },
    mutationFn: onAdd,
    onError: (_, refused) => setText([refused, readDraft(id)].filter(Boolean).join(' ')),
  });
  function onSubmit(event: FormEvent) {
    event.preventDefault();
    if (!text?.trim()) return;
    setText(undefined);
    adding.mutate(text);
  }
  return (
    <>
      <form className="add-line" onSubmit={onSubmit}>
        <Plus />
        <input
          aria-label={label}
          placeholder={label}
          dir="auto"
          enterKeyHint="done"
          value={text ?? ''}
          onChange={(event) => setText(event.target.value)}
        />
      </form>
      <Problem error={adding.error} />
    </>
  );
}
