// The cookie, the policy and the stream as a real browser treats them, on a page with no app in it.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { tokenOf } from '../../features/people/browser.ts';
import { launchBrowser } from '../../support/browser.ts';
import { useServer } from '../../support/server.ts';

const webRoot = mkdtempSync(join(tmpdir(), 'nightdesk-web-'));
writeFileSync(join(webRoot, 'index.html'), '<!doctype html><script>window.inline = true</script>');
afterAll(() => rmSync(webRoot, { recursive: true }));
const server = useServer({ webRoot });

const postFrom = (page, url, body, init = { headers: { 'content-type': 'application/json' } }) =>
  page.evaluate(
    ([url, init]) =>
      fetch(url, init).then(
        ({ status }) => status,
        () => 'blocked',
      ),
    [url, { method: 'POST', body: JSON.stringify(body), ...init }],
  );

test('our page signs in, writes and hears of changes, and a page on another port can do none of it', async () => {
  const chromium = await launchBrowser();
  onTestFinished(() => chromium.close());
  const context = await chromium.newContext();
  const ada = await server.workspace();
  const link = await ada.signInLink();
  const ours = await context.newPage();
  await ours.goto(link);
  expect(await postFrom(ours, '/auth/link', { token: tokenOf(link) })).toBe(200);
  expect(await ours.evaluate(() => [document.cookie, 'inline' in window])).toEqual(['', false]);
  await ours.evaluate(() => {
    const stream = new EventSource('/api/v1/events');
    const next = (name) =>
      new Promise((resolve) => stream.addEventListener(name, ({ data }) => resolve(JSON.parse(data))));
    window.changes = next('changes');
    return next('ready');
  });

  const neighbour = createServer((_, response) => response.end('Hello')).listen(0, '127.0.0.1');
  onTestFinished(() => void neighbour.close());
  await once(neighbour, 'listening');
  const theirs = await context.newPage();
  await theirs.goto(`http://127.0.0.1:${neighbour.address().port}`);
  for (const init of [{ mode: 'no-cors' }, { headers: { 'content-type': 'application/json' } }]) {
    for (const path of ['/api/v1/add_task', '/auth/sign-out'])
      await postFrom(
        theirs,
        `${server.url}${path}`,
        { title: 'Forged' },
        { credentials: 'include', ...init },
      );
  }

  expect(await postFrom(ours, '/api/v1/add_task', { title: 'Ours' })).toBe(200);
  expect((await ours.evaluate(() => window.changes)).items).toMatchObject([{ title: 'Ours', via: 'web' }]);
});
