// What the view shows. It has no way to answer: only a person decides, in Nightdesk.
import type { Result } from '../../contract.ts';
import { element } from '../dom/element.ts';
import { fromMarkdown } from '../dom/from-markdown.ts';

export type Rendered = Result<'render_plan'>;

const agentMark = () => element('span', { className: 'agent', title: 'Written by an agent' }, 'Agent');

const pill = (text: string) => element('span', { className: `pill ${text.replaceAll(' ', '-')}` }, text);

function header({ task, url }: Rendered) {
  return element(
    'header',
    {},
    element('p', {}, `${task.ref} · ${task.status.replace('_', ' ')}`),
    element('a', { className: 'open', href: url }, 'Open in Nightdesk'),
    element('h1', {}, task.title, task.by_agent && agentMark()),
  );
}

function stepsSection({ steps = [], progress: { done, total } }: Rendered) {
  // A list that was cut to fit ends in a line of text, where a step would be.
  const shown = steps.filter((step) => typeof step === 'object');
  const allByAgent = shown.every(({ by_agent }) => by_agent);
  const rows = shown.map((step) =>
    element(
      'li',
      { className: step.done ? 'done' : '' },
      element('span', { className: 'tick', role: 'img', ariaLabel: step.done ? 'Done' : 'Open' }),
      element('span', {}, step.title, !allByAgent && step.by_agent && agentMark()),
    ),
  );
  return element(
    'section',
    { ariaLabel: 'Steps' },
    element(
      'div',
      { className: 'heading' },
      element('h2', {}, 'Steps', allByAgent && agentMark()),
      element('progress', { max: total, value: done, ariaLabel: 'Steps done' }),
      `${done} of ${total} done`,
    ),
    element('ol', { className: 'steps' }, ...rows),
    shown.length < total && note(`${total - shown.length} more in Nightdesk.`),
  );
}

function planSection({ plan, markdown }: Rendered) {
  if (!plan) return element('section', {}, note('No plan has been proposed.'));
  const text = markdown.slice(plan.offset);
  return element(
    'section',
    { ariaLabel: 'Plan' },
    element('div', { className: 'heading' }, element('h2', {}, 'Plan', agentMark()), pill(plan.standing)),
    text ? element('div', { className: 'prose' }, fromMarkdown(text)) : note('Read the plan in Nightdesk.'),
  );
}

export const note = (text: string) => element('p', { className: 'note' }, text);

export const view = (rendered: Rendered) => [
  header(rendered),
  ...(rendered.steps ? [stepsSection(rendered)] : []),
  planSection(rendered),
];
