import { useMutation } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import { type ComponentProps, type KeyboardEvent, type ReactNode, useId } from 'react';
import { Problem } from './States.tsx';

interface Props {
  submit: string;
  /** Shown once it has been saved, for a form that stays. */
  saved?: string;
  danger?: boolean;
  className?: string;
  onSubmit(values: Record<string, string>, form: HTMLFormElement): Promise<unknown>;
  onCancel?(): void;
  children: ReactNode;
}

/** A form that says why a save was refused, and leaves what was typed where it is. */
export function Form({ submit, saved, danger, className = '', onSubmit, onCancel, children }: Props) {
  const saving = useMutation({
    mutationFn: (form: HTMLFormElement) =>
      onSubmit(Object.fromEntries(new FormData(form)) as Record<string, string>, form),
  });
  function onKeyDown(event: KeyboardEvent<HTMLFormElement>) {
    if (event.nativeEvent.isComposing || event.defaultPrevented) return;
    if (event.key === 'Escape') onCancel?.();
    if (event.key !== 'Enter' || !(event.metaKey || event.ctrlKey)) return;
    event.preventDefault();
    event.currentTarget.requestSubmit();
  }
  return (
    <form
      className={`form ${className}`}
      onKeyDown={onKeyDown}
      onChange={() => saving.isSuccess && saving.reset()}
      onSubmit={(event) => {
        event.preventDefault();
        if (!saving.isPending) saving.mutate(event.currentTarget);
      }}
    >
      {children}
      <Problem error={saving.error} />
      <div className="form-actions">
        <button
          type="submit"
          className={`button ${danger ? 'danger' : 'primary'}`}
          aria-busy={saving.isPending}
        >
          {submit}
        </button>
        {onCancel && (
          <button type="button" className="button quiet" onClick={onCancel}>
            Cancel
          </button>
        )}
        {saved && saving.isSuccess && (
          <span className="saved" role="status">
            <Check /> {saved}
          </span>
        )}
      </div>
    </form>
  );
}

type Labelled = { label: string; hint?: string };

function Labelling({ label, hint, control }: Labelled & { control(ids: object): ReactNode }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {control({ id, 'aria-describedby': hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export const Field = ({ label, hint, ...input }: Labelled & ComponentProps<'input'>) => (
  <Labelling label={label} hint={hint} control={(ids) => <input {...ids} {...input} />} />
);

export const SelectField = ({ label, hint, ...select }: Labelled & ComponentProps<'select'>) => (
  <Labelling label={label} hint={hint} control={(ids) => <select {...ids} {...select} />} />
);

export const Checkbox = ({ children, ...input }: ComponentProps<'input'>) => (
  <label className="checkbox">
    <input type="checkbox" {...input} />
    {children}
  </label>
);

/** For a field that appears because it was asked for: takes the focus, with the caret at the end. */
export function focusAtEnd(field: HTMLInputElement | HTMLTextAreaElement | null): void {
  field?.focus();
  field?.setSelectionRange(field.value.length, field.value.length);
}
