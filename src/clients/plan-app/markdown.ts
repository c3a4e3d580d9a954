import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { element } from './element.ts';

/** An agent's Markdown. The parser escapes raw HTML; images become links, and only web links stay links. */
export function fromMarkdown(markdown: string): DocumentFragment {
  // Nothing in a template is fetched, so images are taken out before they could load.
  const { content } = element('template', {
    innerHTML: micromark(markdown, { extensions: [gfm()], htmlExtensions: [gfmHtml()] }),
  });
  for (const image of content.querySelectorAll('img')) {
    image.replaceWith(
      element('a', { href: image.getAttribute('src') ?? '' }, `Image: ${image.alt || 'untitled'}`),
    );
  }
  for (const link of content.querySelectorAll('a')) {
    const address = link.getAttribute('href') ?? '';
    // The title shows where a link leads, whatever its words say.
    if (/^https?:\/\//i.test(address)) link.title = address;
    else link.replaceWith(...link.childNodes);
  }
  return content;
}
