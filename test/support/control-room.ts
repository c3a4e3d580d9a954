import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchBrowser } from './browser.ts';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export const WIDTHS = [1280, 390];

/** The type checker allows all that Node has, but the oldest browsers that vite.config.js names lack these. */
function removeNewFeatures() {
  delete globalThis.Temporal;
  delete Map.prototype.getOrInsert;
  delete Map.prototype.getOrInsertComputed;
  delete RegExp.escape;
  delete Uint8Array.fromBase64;
  delete Uint8Array.prototype.toBase64;
}

/** A browser for all the tests of a file. `open` fails its test if a page throws or breaks the security policy. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  async function visit(width, options = {}) {
    const phone = width < 500;
    const context = await browser.newContext({
      viewport: { width, height: 800 },
      hasTouch: phone,
      isMobile: phone,
      reducedMotion: 'reduce',
      ...options,
    });
    context.setDefaultTimeout(20_000);
    await context.addInitScript(removeNewFeatures);
    const faults = [];
    context.on('weberror', (event) => faults.push(event.error().message));
    context.on(
      'console',
      (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()),
    );
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    return context.newPage();
  }

  return {
    visit,
    /** A page on `path`, signed in as `person`. */
    async open(person, width, path = '/', options = {}) {
      const page = await visit(width, options);
      const link = await person.signInLink();
      // What the link's page would do, which would take as long to load as the one that is wanted.
      const data = { token: link.split('/').at(-1) };
      await page.request.post(new URL('/auth/link', link).href, { data, failOnStatusCode: true });
      await page.goto(new URL(path, link).href);
      return page;
    },
  };
}

export const button = (page, name) => page.getByRole('button', { name, exact: false }).first();

export const sees = (page, text) => page.getByText(text).filter({ visible: true }).first().waitFor();

/** Waits for a decision to be on the screen, opening it from the list where a phone has to. */
export async function decisionOn(page, ref) {
  const pane = page.getByRole('article', { name: `Decision ${ref}`, exact: true });
  const row = page.getByRole('listitem').filter({ has: page.getByLabel(`Select ${ref}`, { exact: true }) });
  await pane.or(row).filter({ visible: true }).first().waitFor();
  if (!(await pane.isVisible())) await row.getByRole('button').click();
  await pane.waitFor();
  return pane;
}

/** What axe-core finds serious or critical, and any sideways overflow of the page. */
export async function faultsOf(page) {
  await page.evaluate(AXE);
  return page.evaluate(async () => {
    const { violations } = await axe.run({ resultTypes: ['violations'] });
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    const wide = [document.documentElement, ...document.querySelectorAll('.scroller')].filter(
      (box) => box.scrollWidth > box.clientWidth + 1,
    );
    return [
      ...serious.flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 120)} ${failureSummary}`),
      ),
      ...wide.map(() => 'It scrolls sideways'),
    ];
  });
}
