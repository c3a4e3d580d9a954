import { type ReactNode, useState } from 'react';
import { Dialog } from './Dialog.tsx';
import { Form } from './Form.tsx';

interface Props {
  /** On the button, and on the one that confirms. */
  action: string;
  title: string;
  onConfirm(): Promise<unknown>;
  children: ReactNode;
}

/** A button for what cannot be taken back. */
export function Confirm({ action, title, onConfirm, children }: Props) {
  const [open, setOpen] = useState(false);
  const close = () => setOpen(false);
  return (
    <>
      <button type="button" className="button quiet" onClick={() => setOpen(true)}>
        {action}
      </button>
      {open && (
        <Dialog title={title} onClose={close}>
          <Form submit={action} danger onCancel={close} onSubmit={() => onConfirm().then(close)}>
            <p className="muted">{children}</p>
          </Form>
        </Dialog>
      )}
    </>
  );
}
