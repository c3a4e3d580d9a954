import type { ReactNode } from 'react';
import { useRead } from '../../api/queries.ts';
import { Pending } from '../../ui/States.tsx';
import { SignIn } from './SignIn.tsx';

/** Signing in happens at whatever address was asked for, so a link opens its item afterwards. */
export function SignedIn({ children }: { children: ReactNode }) {
  const me = useRead('whoami');
  if (me.error?.code === 'unauthenticated') return <SignIn />;
  if (me.data) return children;
  return <main className="entry">{me.error && <Pending query={me} />}</main>;
}
