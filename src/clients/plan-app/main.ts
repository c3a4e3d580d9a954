// The view of `render_plan`, which an MCP Apps host shows in a sandboxed frame.
import type { ErrorBody } from '../../core/errors.ts';
import { element } from '../dom/element.ts';
import { connect, openLink } from './host.ts';
import { note, type Rendered, view } from './view.ts';
import './style.css';

const main = document.querySelector('main') as HTMLElement;
const showOnly = (text: string) => main.replaceChildren(element('section', { role: 'status' }, note(text)));

// The sandbox lets no link navigate. Where the host will not open one, its address is shown to copy.
main.addEventListener('click', async (event) => {
  const link = (event.target as Element).closest('a');
  if (!link) return;
  event.preventDefault();
  if (await openLink(link.href)) return;
  main.querySelector('.address')?.remove();
  const address = element(
    'p',
    { className: 'note address', role: 'status' },
    `Open ${link.href} in your browser.`,
  );
  link.closest('header, section')?.append(address);
});

showOnly('Reading the plan…');
void connect({
  context({ theme }) {
    if (theme) document.documentElement.dataset.theme = theme;
  },
  result({ isError, structuredContent }) {
    if (!structuredContent) showOnly('The plan did not arrive.');
    else if (isError) showOnly((structuredContent as ErrorBody).error.message);
    else main.replaceChildren(...view(structuredContent as Rendered));
  },
  cancelled: () => showOnly('The call was cancelled.'),
});
