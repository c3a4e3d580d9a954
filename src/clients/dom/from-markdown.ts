import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { element } from './element.ts';

const OPTIONS = { extensions: [gfm()], htmlExtensions: [gfmHtml()] };

/** The parser's time grows with the square of these, and no prose has so many. */
const MOST_DELIMITERS = 4000;
const ABSURD_NESTING = /^(?: {0,3}(?:>|[-*+] |\d+[.)] )){30}/m;

export const isWebAddress = (address: string) => /^https?:\/\//i.test(address) && URL.canParse(address);

/** A link shows where it leads, whatever its words say. Anything but a web address is only its words. */
function tame(link: HTMLAnchorElement): void {
  const address = link.getAttribute('href') ?? '';
  if (!isWebAddress(address)) {
    link.replaceWith(...link.childNodes);
    return;
  }
  if (link.textContent !== address)
    link.append(element('span', { className: 'host', textContent: ` (${new URL(address).host})` }));
  Object.assign(link, { target: '_blank', rel: 'noopener noreferrer', title: address });
}

/** Markdown from anyone, as elements. HTML in it stays text, and nothing in it is fetched. */
export function fromMarkdown(markdown: string): Node {
  if (ABSURD_NESTING.test(markdown) || (markdown.match(/[[*_~]/g)?.length ?? 0) > MOST_DELIMITERS) {
    return element('p', { textContent: markdown });
  }
  // A template loads nothing, so images are gone before they could tell their host that the page was read.
  const { content } = element('template', { innerHTML: micromark(markdown, OPTIONS) });
  for (const image of content.querySelectorAll('img')) {
    image.replaceWith(
      element('a', {
        href: image.getAttribute('src') ?? '',
        textContent: `Image: ${image.alt || 'untitled'}`,
      }),
    );
  }
  content.querySelectorAll('a').forEach(tame);
  // Its headings rank below the page's own.
  for (const heading of content.querySelectorAll('h1, h2, h3'))
    heading.ariaLevel = heading.tagName === 'H3' ? '4' : '3';
  for (const box of content.querySelectorAll('input')) box.ariaLabel = box.checked ? 'Done' : 'Not done';
  for (const block of content.querySelectorAll('pre')) block.tabIndex = 0;
  return content;
}
