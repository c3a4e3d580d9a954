import { useEffect, useLayoutEffect, useRef, useState, useSyncExternalStore } from 'react';
import { tinykeys } from 'tinykeys';

/** Keys belong to whatever has the focus: a field, a menu, a dialog, or for Enter a button or link. */
function isTaken(event: KeyboardEvent): boolean {
  if (event.metaKey || event.ctrlKey) return false;
  const target = event.target as HTMLElement;
  const owners = 'input:not([type=checkbox]), textarea, select, [role=menu], [role=dialog]';
  return Boolean(target.closest(event.key === 'Enter' ? `${owners}, button, a, summary` : owners));
}

/** Shortcuts, in tinykeys' notation, for as long as the component is shown. */
export function useKeys(bindings: Record<string, ((event: KeyboardEvent) => unknown) | undefined>): void {
  const latest = useRef(bindings);
  useLayoutEffect(() => {
    latest.current = bindings;
  });
  const names = Object.keys(bindings).join('\n');
  useLayoutEffect(() => {
    const handlerOf = (name: string) => (event: KeyboardEvent) => {
      const action = latest.current[name];
      if (!action || event.defaultPrevented || isTaken(event)) return;
      event.preventDefault();
      action(event);
    };
    const handlers = Object.fromEntries(names.split('\n').map((name) => [name, handlerOf(name)]));
    // By default tinykeys drops a held key's repeats and every key in a field, Ctrl+K too. `isTaken` decides instead.
    return tinykeys(window, handlers, { ignore: (event) => event.isComposing });
  }, [names]);
}

export const readDraft = (key: string) => sessionStorage.getItem(`draft ${key}`) ?? undefined;

export function writeDraft(key: string, text: string | undefined): void {
  if (text === undefined) sessionStorage.removeItem(`draft ${key}`);
  else sessionStorage.setItem(`draft ${key}`, text);
}

/** Typed text that survives a reload, a change of page and a new sign-in. `undefined` is no draft. */
export function useDraft(key: string) {
  const [draft, setDraft] = useState(() => readDraft(key));
  const save = (text: string | undefined) => {
    writeDraft(key, text);
    setDraft(text);
  };
  return [draft, save] as const;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Nightdesk`;
  }, [title]);
}

const narrow = matchMedia('(max-width: 860px)');

function watchWidth(changed: () => void) {
  narrow.addEventListener('change', changed);
  return () => narrow.removeEventListener('change', changed);
}

export const useIsNarrow = () => useSyncExternalStore(watchWidth, () => narrow.matches);

/** `value`, once it has stopped changing. */
export function useDebounced<Value>(value: Value, ms = 120): Value {
  const [debounced, setDebounced] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setDebounced(value), ms);
    return () => clearTimeout(timer);
  }, [value, ms]);
  return debounced;
}
