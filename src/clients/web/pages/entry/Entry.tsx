import type { ReactNode } from 'react';
import { Field } from '../../ui/Form.tsx';
import { useTitle } from '../../ui/hooks.ts';
import { Logo } from '../../ui/icons.tsx';

/** The frame of the pages that come before the Control Room. */
export function Entry({ title, children }: { title: string; children: ReactNode }) {
  useTitle(title);
  return (
    <main className="entry">
      <div className="entry-card">
        <Logo />
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}

export const NewPassword = ({ label = 'Password' }) => (
  <Field
    label={label}
    name="password"
    type="password"
    autoComplete="new-password"
    hint="At least 10 characters."
    required
  />
);
