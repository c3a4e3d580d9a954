import { useLayoutEffect, useRef } from 'react';
import { fromMarkdown } from '../../dom/from-markdown.ts';

export function Markdown({ children }: { children: string }) {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => holder.current?.replaceChildren(fromMarkdown(children)), [children]);
  return <div ref={holder} className="prose" dir="auto" />;
}
