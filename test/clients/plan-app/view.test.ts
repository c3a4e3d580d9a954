// The view of render_plan in Chromium, with the page and the result that a real server gives an MCP client.
import { join } from 'node:path';
import { getToolUiResourceUri } from '@modelcontextprotocol/ext-apps/app-bridge';
import { build } from 'vite';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchBrowser } from '../../support/browser.ts';
import { mcpClient } from '../../support/client.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
let browser;
let hostScript;
let html;
let ada;
let agent;

beforeAll(async () => {
  browser = await launchBrowser();
  const lib = { entry: join(import.meta.dirname, 'host-page.ts'), formats: ['iife'], name: 'host' };
  const [{ output }] = await build({ configFile: false, logLevel: 'error', build: { write: false, lib } });
  hostScript = output[0].code;
  ada = await server.workspace();
  agent = await mcpClient(server.url, (await ada.agent()).key);
  const tool = (await agent.mcp.listTools()).tools.find(({ name }) => name === 'render_plan');
  html = (await agent.mcp.readResource({ uri: getToolUiResourceUri(tool) })).contents[0].text;
});
afterAll(() => browser.close());

async function planned(title, plan, steps) {
  const task = await ada.queue(title);
  const { decision } = await agent.propose_plan({ task, plan, steps });
  return { task, decision: decision.ref };
}

async function show(task, { width = 720, ...host } = {}) {
  const result = await agent.mcp.callTool({ name: 'render_plan', arguments: { task } });
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  // Errors, breaches of the page's policy, and any request at all.
  const mishaps = [];
  page.on('pageerror', (error) => mishaps.push(error.message));
  page.on('console', (message) => message.type() === 'error' && mishaps.push(message.text()));
  page.on('request', (request) => mishaps.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(mishaps).toEqual([]);
  });
  await page.setContent('<!doctype html><body>');
  await page.addScriptTag({ content: hostScript });
  await page.evaluate((given) => window.show(given), { html, result, theme: 'light', ...host });
  const view = page.frameLocator('iframe');
  await view.getByText('Reading the plan').waitFor({ state: 'detached' });
  return { page, view, opened: () => page.evaluate(() => window.opened) };
}

const region = (view, name) => view.getByRole('region', { name });

test('a plan that waits is marked as from an agent, with a link to Nightdesk and no way to answer', async () => {
  const { task } = await planned('Sell 🎁 cards', '## Approach\n\nKeep a **ledger**.', ['Add it', 'Sell it']);
  const { page, view, opened } = await show(task);
  expect(await view.locator('header h1').textContent()).toBe('Sell 🎁 cards');
  expect(await region(view, 'Plan').innerText()).toMatch(
    /^Plan\s*Agent\s+Waiting for review\s+Approach\s+Keep a ledger\.$/,
  );
  expect(await view.locator('strong').textContent()).toBe('ledger');
  expect(await region(view, 'Steps').innerText()).toMatch(/^Steps\s*Agent\s+0 of 2 done\s+Add it\s+Sell it$/);
  expect(await view.locator('a, button, input, select, textarea').allTextContents()).toEqual([
    'Open in Nightdesk',
  ]);

  await view.getByRole('link').click();
  await expect.poll(opened).toEqual([`${server.url}/t/${task}`]);
  expect(await page.evaluate(() => window.bridge.teardownResource({}))).toEqual({});
});

test('an approved plan shows its progress, and marks only the steps that an agent wrote', async () => {
  const { task, decision } = await planned('Search', 'Use trigrams.', ['Index', 'Query']);
  await ada.decide({ decision, choice: 'approve' });
  await ada.add_task({ title: 'Tell support', parent: task });
  await agent.complete_task({ task: (await agent.claim_task({ task })).task.steps[0].ref });
  const { view } = await show(task);
  expect(await view.locator('.pill').textContent()).toBe('approved');
  expect(await view.getByRole('progressbar').evaluate((bar) => [bar.value, bar.max])).toEqual([1, 3]);
  expect(await view.getByRole('listitem').allTextContents()).toEqual([
    'IndexAgent',
    'QueryAgent',
    'Tell support',
  ]);
  const ticked = view.getByRole('listitem').filter({ has: view.getByRole('img', { name: 'Done' }) });
  expect(await ticked.allTextContents()).toEqual(['IndexAgent']);
});

test('markup stays text, images are not loaded, and only web links open', async () => {
  const markup = `<img src="${server.url}/a.png" onerror="document.title = 1"> <b>*bold*</b>`;
  const plan = [
    '<script>document.title = 1</script>',
    `Inline <iframe src="${server.url}"></iframe>`,
    `![a chart](${server.url}/chart.png)`,
    '[run](javascript:alert(1)) [here](/relative) [docs](https://example.com/docs)',
  ].join('\n\n');
  const { task } = await planned(markup, plan, [markup]);
  const { view, opened } = await show(task);
  expect(await view.locator('header h1').textContent()).toBe(markup);
  expect(await view.getByRole('listitem').textContent()).toBe(markup);
  expect(await region(view, 'Plan').textContent()).toContain('<script>document.title = 1</script>');
  expect(await view.locator('main').locator('script, img, iframe, b, em').count()).toBe(0);
  const links = region(view, 'Plan').getByRole('link');
  expect(await links.allTextContents()).toEqual(
    expect.arrayContaining([`Image: a chart (${new URL(server.url).host})`, 'docs (example.com)']),
  );
  for (const link of await links.all()) expect(await link.getAttribute('href')).toMatch(/^https?:/);
  await view.getByRole('link', { name: 'docs' }).click();
  await expect.poll(opened).toEqual(['https://example.com/docs']);
});

test('it follows the theme of its host, and reports the height that it needs at any width', async () => {
  const wide = `| ${'column | '.repeat(30)}\n|${'---|'.repeat(30)}\n\n\`\`\`\n${'x'.repeat(300)}\n\`\`\``;
  const { task } = await planned('w'.repeat(200), `${'Some words. '.repeat(60)}\n\n${wide}`, [
    's'.repeat(200),
  ]);
  const { page, view } = await show(task, { theme: 'dark' });
  const accent = () => view.getByRole('link').evaluate((link) => getComputedStyle(link).color);
  expect(await accent()).toBe('rgb(155, 152, 255)');
  await page.evaluate(() => window.bridge.setHostContext({ theme: 'light' }));
  await expect.poll(accent).toBe('rgb(91, 87, 214)');

  const overflow = () =>
    view
      .locator('html')
      .evaluate((root) => [
        root.scrollWidth - innerWidth,
        innerHeight - Math.ceil(root.getBoundingClientRect().height),
        innerWidth,
      ]);
  for (const width of [720, 390, 900]) {
    await page.setViewportSize({ width, height: 800 });
    await expect.poll(overflow).toEqual([0, 0, width - 16]);
  }
});

test('a refusal, a task with no plan and a link that the host will not open are each explained', async () => {
  expect(await (await show('T-999')).view.getByRole('status').textContent()).toContain('T-999');

  const task = await ada.queue('Unplanned');
  const { view } = await show(task, { refusesLinks: true });
  expect(await view.locator('section').allTextContents()).toEqual(['No plan has been proposed.']);
  await view.getByRole('link').click();
  expect(await view.getByRole('status').textContent()).toBe(`Open ${server.url}/t/${task} in your browser.`);
});

test('a result that was cut to fit says what is missing', async () => {
  const steps = Array.from({ length: 200 }, (_, index) => `${index} ${'語'.repeat(400)}`);
  const { view } = await show((await planned('Vast', 'Do it all.', steps)).task);
  const shown = await view.getByRole('listitem').count();
  expect(await view.locator('.note').allTextContents()).toEqual([
    `${200 - shown} more in Nightdesk.`,
    'Read the plan in Nightdesk.',
  ]);
});
