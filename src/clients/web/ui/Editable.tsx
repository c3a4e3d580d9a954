import { Pencil } from 'lucide-react';
import { type ChangeEvent, type MouseEvent, type ReactNode, useRef } from 'react';
import { Refusal } from '../../../core/errors.ts';
import { Form, focusAtEnd } from './Form.tsx';
import { useDraft } from './hooks.ts';

interface Props {
  /** Names the draft, which is kept until it is saved or cancelled. */
  id: string;
  label: string;
  value: string;
  /** Shown while there is no value. */
  placeholder?: string;
  hint?: string;
  multiline?: boolean;
  onSave(text: string): Promise<unknown>;
  children: ReactNode;
}

/** Text that is edited where it stands. */
export function Editable({ id, label, value, placeholder, hint, multiline, onSave, children }: Props) {
  const [draft, setDraft] = useDraft(id);
  const [base, setBase] = useDraft(`${id} base`);
  const opener = useRef<HTMLButtonElement>(null);

  function open() {
    setBase(value);
    setDraft(value);
  }
  function close() {
    setBase(undefined);
    setDraft(undefined);
    requestAnimationFrame(() => opener.current?.focus());
  }
  async function save(text: string) {
    if (text !== base && value !== base) {
      setBase(value);
      throw new Refusal(
        'conflict',
        `This was changed while you were editing, to “${value.slice(0, 300)}”. Save again to replace that.`,
      );
    }
    if (text !== base) await onSave(text);
    close();
  }

  if (draft !== undefined) {
    const field = {
      ref: focusAtEnd,
      'aria-label': label,
      dir: 'auto',
      value: draft,
      placeholder: hint,
      onChange: (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => setDraft(event.target.value),
    };
    return (
      <Form className="editing" submit="Save" onCancel={close} onSubmit={() => save(draft)}>
        {multiline ? <textarea {...field} /> : <input {...field} />}
      </Form>
    );
  }

  const onClick = (event: MouseEvent) => {
    if (!(event.target as HTMLElement).closest('a, button') && getSelection()?.isCollapsed !== false) open();
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: the button inside does the same by keyboard
    <div className="editable" onClick={onClick}>
      <div className="editable-value">{value ? children : <span className="faint">{placeholder}</span>}</div>
      <button
        ref={opener}
        type="button"
        className="icon-button"
        aria-label={`Edit ${label.toLowerCase()}`}
        onClick={open}
      >
        <Pencil />
      </button>
    </div>
  );
}
