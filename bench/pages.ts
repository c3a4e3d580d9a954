import { launchChromium } from '../scripts/chromium.ts';
import { claimed, rest } from './clients.ts';
import type { Server } from './server.ts';
import type { Row, Table } from './table.ts';
import { NO_CAPS } from './throughput.ts';
import { percentile } from './turns.ts';
import { seeded, word, words } from './words.ts';

declare global {
  interface Window {
    shown: Promise<number>;
  }
}

const DECISIONS = 500;
const LOADS = 7;
const SCROLL_FRAMES = 180;

/** Each page, and what is there only once it has its content. */
const PAGES: [name: string, path: string, content: string, scrolls?: 'scrolls'][] = [
  ['Inbox', '/', '.decision .reading', 'scrolls'],
  ['Today', '/today', '.day:has(.block) .shelves .day-row'],
  ['Today, the week', '/today?view=week', '.week-days + * .block'],
  ['Tasks', '/tasks', '.task-row', 'scrolls'],
  ['Tasks, searched', `/tasks?q=${word(2000)}`, '.task-row'],
  ['Board', '/tasks?view=board', '.board-column:last-child .card', 'scrolls'],
  ['Task', '/t/T-50001', '.task-page'],
  ['Goals', '/goals', '.meter.aim'],
  ['Runs', '/runs', '.timeline'],
  ['Activity', '/activity', '.log-row', 'scrolls'],
  ['Health', '/activity/health', '.health-group'],
  ['Settings', '/settings/keys', '.rows'],
];

async function openDecisions({ url, key }: Server) {
  const random = seeded(7);
  const person = rest(url, key);
  await person('update_settings', { night_budget: NO_CAPS });
  const agent = rest(url, (await person('create_key', { name: 'asker', rate_limit: 0 })).key);
  await agent('start_run');
  const opens = [
    (task: string) =>
      agent('ask_decision', {
        task,
        question: `${words(random, 12)}?`,
        options: ['This', 'That'],
        recommendation: 'This',
        reasoning: words(random, 40),
      }),
    (task: string) =>
      agent('propose_plan', { task, plan: words(random, 300), steps: [words(random, 6), words(random, 6)] }),
    (task: string) => agent('propose_completion', { task, summary: words(random, 80) }),
  ];
  for (let count = 0; count < DECISIONS; count++)
    await opens[count % opens.length]?.(claimed(await agent('next_task')).task.ref);
}

async function planDay({ url, key }: Server) {
  const random = seeded(8);
  const person = rest(url, key);
  await person('add_routine', { title: 'Lunch', start: '12:00', end: '13:00' });
  await person('add_frame', { title: 'Deep work', start: '09:00', end: '12:00' });
  for (let hour = 13; hour < 19; hour++) {
    await person('add_task', { title: words(random, 5), start: `${hour}:00` });
    await person('add_task', { title: words(random, 5), date: 'today' });
    await person('add_task', { title: words(random, 5) });
  }
}

/** In the page: notes when the frame that has the content is painted. */
function watchFor(selector: string) {
  window.shown = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    });
    observer.observe(document, { childList: true, subtree: true });
  });
}

/** In the page: scrolls 60 px a frame, and gives the time between frames. */
async function scroll(frames: number) {
  const list = document.querySelector('.virtual')?.parentElement;
  if (!list) throw new Error('The page has no list to scroll.');
  const gaps: number[] = [];
  let last = await new Promise(requestAnimationFrame);
  while (gaps.length < frames) {
    list.scrollTop += 60;
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}

const wholeMs = (times: number[], percent: number) => percentile(times, percent).toFixed(0);

/** Milliseconds from the start of a full page load, with the browser's cache warm, until its content is painted. */
export async function pages(server: Server): Promise<Table> {
  await openDecisions(server);
  await planDay(server);
  await using browser = await launchChromium();
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  const rows: Row[] = [];
  const entry = await context.newPage();
  await entry.goto(server.signInLink);
  await entry.getByText('Not now').waitFor();
  await entry.close();
  for (const [name, path, content, scrolls] of PAGES) {
    const page = await context.newPage();
    await page.addInitScript(watchFor, content);
    const times: number[] = [];
    for (let load = 0; load < LOADS; load++) {
      await page.goto(server.url + path);
      times.push(await page.evaluate(() => window.shown));
      // So that one load's later requests do not run into the next.
      await page.waitForTimeout(500);
    }
    const frames = scrolls && (await page.evaluate(scroll, SCROLL_FRAMES));
    rows.push([name, wholeMs(times, 50), frames ? `${wholeMs(frames, 50)}, ${wholeMs(frames, 95)}` : '']);
    await page.close();
  }
  return [['Page', 'Content shown, median ms', 'Scrolling: ms a frame, median and p95'], ...rows];
}
