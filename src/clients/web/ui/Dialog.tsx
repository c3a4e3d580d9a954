import * as Radix from '@radix-ui/react-dialog';
import { type ReactNode, useState } from 'react';

interface Props {
  title: string;
  /** The content says what it is, so the title is only for screen readers. */
  bare?: boolean;
  onClose(): void;
  children: ReactNode;
}

export function Dialog({ title, bare, onClose, children }: Props) {
  // Radix returns the focus only to a trigger, and most of these are opened by a key.
  const [opener] = useState(() => document.activeElement as HTMLElement | null);
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        {/* Radix's own overlay adds a style element, which the content security policy forbids. */}
        <div className="backdrop" />
        <Radix.Content
          className="dialog"
          data-bare={bare || undefined}
          aria-describedby={undefined}
          onCloseAutoFocus={() => opener?.focus()}
        >
          <Radix.Title className={bare ? 'visually-hidden' : undefined}>{title}</Radix.Title>
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}
