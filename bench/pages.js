import { launchChromium } from '../scripts/chromium.js';
import { rest } from './clients.js';
import { NO_CAPS } from './throughput.js';
import { percentile } from './turns.js';
import { seeded, word, words } from './words.js';

const DECISIONS = 500;
const LOADS = 7;
const SCROLL_FRAMES = 180;

/** Each page, and what is there only once it has its content. */
const PAGES = [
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

async function openDecisions({ url, key }) {
  const random = seeded(7);
  const person = rest(url, key);
  await person('update_settings', { night_budget: NO_CAPS });
  const agent = rest(url, (await person('create_key', { name: 'asker', rate_limit: 0 })).key);
  await agent('start_run');
  const opens = [
    [
      'ask_decision',
      () => ({
        question: `${words(random, 12)}?`,
        options: ['This', 'That'],
        recommendation: 'This',
        reasoning: words(random, 40),
      }),
    ],
    ['propose_plan', () => ({ plan: words(random, 300), steps: [words(random, 6), words(random, 6)] })],
    ['propose_completion', () => ({ summary: words(random, 80) })],
  ];
  for (let count = 0; count < DECISIONS; count++) {
    const [name, fields] = opens[count % opens.length];
    await agent(name, { task: (await agent('next_task')).task.ref, ...fields() });
  }
}

async function planDay({ url, key }) {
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
function watchFor(selector) {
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
async function scroll(frames) {
  const list = document.querySelector('.virtual').parentElement;
  const times = [];
  while (times.length <= frames) {
    times.push(await new Promise(requestAnimationFrame));
    list.scrollTop += 60;
  }
  return times.slice(1).map((time, index) => time - times[index]);
}

const wholeMs = (times, percent) => percentile(times, percent).toFixed(0);

/** Milliseconds from the start of a full page load, with the browser's cache warm, until its content is painted. */
export async function pages(server) {
  await openDecisions(server);
  await planDay(server);
  const browser = await launchChromium();
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
  const rows = [];
  try {
    const entry = await context.newPage();
    await entry.goto(server.signInLink);
    await entry.getByText('Not now').waitFor();
    await entry.close();
    for (const [name, path, content, scrolls] of PAGES) {
      const page = await context.newPage();
      await page.addInitScript(watchFor, content);
      const times = [];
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
  } finally {
    await browser.close();
  }
  return [['Page', 'Content shown, median ms', 'Scrolling: ms a frame, median and p95'], ...rows];
}
