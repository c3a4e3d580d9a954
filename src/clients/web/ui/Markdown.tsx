import { memo, type ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';

/** A link that shows where it leads, whatever its words say. Anything but a web address stays text. */
export function OutsideLink({ href = '', children }: { href?: string; children?: ReactNode }) {
  if (!/^https?:\/\//i.test(href) || !URL.canParse(href)) return <span>{children ?? href}</span>;
  const bare = children === undefined || children === href;
  return (
    <a href={href} target="_blank" rel="noopener noreferrer" title={href}>
      {bare ? href : children}
      {!bare && <span className="host"> ({new URL(href).host})</span>}
    </a>
  );
}

// An image would tell its host when the page was read, so it is only ever a link.
const COMPONENTS: Components = {
  a: ({ href, children }) => <OutsideLink href={href}>{children}</OutsideLink>,
  img: ({ src, alt }) => <OutsideLink href={String(src)}>Image: {alt || 'untitled'}</OutsideLink>,
  input: ({ checked }) => (
    <input type="checkbox" checked={checked} disabled aria-label={checked ? 'Done' : 'Not done'} />
  ),
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a block that scrolls must be reachable by keyboard
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  h1: 'h3',
  h2: 'h3',
  h3: 'h4',
};

/** Quotes and lists nested this deep are no prose, and parsing them can overflow the stack. */
const ABSURD_NESTING = /^(?:\s{0,3}(?:>|[-*+]\s|\d+[.)]\s)){30}|[[*_~]{200}/m;

/** Markdown from anyone. HTML in it is shown as text. */
export const Markdown = memo(({ children }: { children: string }) => (
  <div className="prose" dir="auto">
    {ABSURD_NESTING.test(children) ? (
      <p>{children}</p>
    ) : (
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS}>
        {children}
      </ReactMarkdown>
    )}
  </div>
));
