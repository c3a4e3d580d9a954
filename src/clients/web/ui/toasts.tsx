import { TriangleAlert, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { store } from './store.ts';

const NOTICE_MS = 5000;

const toasts = store<{ id: number; content: ReactNode; problem: boolean }[]>([]);
let lastId = 0;

const dismiss = (id: number) => toasts.set(toasts.get().filter((toast) => toast.id !== id));

/** A notice fades by itself. A problem stays until it is dismissed. */
export function toast(content: ReactNode, { problem = false } = {}): void {
  const id = ++lastId;
  toasts.set([...toasts.get().slice(-2), { id, content, problem }]);
  if (!problem) setTimeout(() => dismiss(id), NOTICE_MS);
}

export const complain = (error: Error) => toast(error.message, { problem: true });

export function Toasts({ children }: { children: ReactNode }) {
  return (
    <section className="toasts" aria-live="polite" aria-label="Notices">
      {toasts.useValue().map(({ id, content, problem }) => (
        <div
          key={id}
          className="toast"
          data-problem={problem || undefined}
          role={problem ? 'alert' : undefined}
        >
          {problem && <TriangleAlert />}
          <span className="toast-text">{content}</span>
          <button type="button" className="icon-button" aria-label="Dismiss" onClick={() => dismiss(id)}>
            <X />
          </button>
        </div>
      ))}
      {children}
    </section>
  );
}
