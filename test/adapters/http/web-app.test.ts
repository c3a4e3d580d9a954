import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { browser, tokenOf } from '../../features/people/browser.ts';
import { startServer, useServer } from '../../support/server.ts';

const PAGE = '<!doctype html><title>Control Room</title>';
const SCRIPT = 'console.log(1)';

// Beneath a dot-folder, as npx and version managers install things.
const scratch = mkdtempSync(join(tmpdir(), '.nightdesk-'));
const webRoot = join(scratch, 'web');
mkdirSync(join(webRoot, 'assets'), { recursive: true });
for (const [path, content] of Object.entries({
  '../outside.txt': 'SECRET',
  '.hidden': 'SECRET',
  'index.html': PAGE,
  'index.html.br': brotliCompressSync(PAGE),
  'manifest.webmanifest': '{}',
  'assets/app-1a2b.js': SCRIPT,
  'assets/app-1a2b.js.br': brotliCompressSync(SCRIPT),
  'assets/app-1a2b.js.gz': gzipSync(SCRIPT),
}))
  writeFileSync(join(webRoot, path), content);
afterAll(() => rmSync(scratch, { recursive: true }));

const server = useServer({ webRoot });
const get = (path, headers) =>
  fetch(`${server.url}${path}`, { headers: { accept: 'text/html', ...headers } });

test.each(['/', '/t/T-42', '/tasks?label=v1.2', '/join/abc', '/authors', '/index.html'])(
  '%s is the page, under a strict policy',
  async (path) => {
    const response = await get(path, { 'accept-encoding': 'gzip, br' });
    expect(await response.text()).toBe(PAGE);
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'content-type': 'text/html; charset=utf-8',
      'cache-control': 'no-cache',
      'referrer-policy': 'no-referrer',
      'x-content-type-options': 'nosniff',
      'content-security-policy':
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; manifest-src 'self'; worker-src 'self'; connect-src 'self'; img-src 'self' data:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'",
    });
  },
);

test.each(['br', 'gzip', 'identity'])('an asset is cached for good, and sent as %s', async (encoding) => {
  const response = await get('/assets/app-1a2b.js', { 'accept-encoding': encoding });
  expect(await response.text()).toBe(SCRIPT);
  expect(response.headers.get('content-encoding') ?? 'identity').toBe(encoding);
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': expect.stringContaining('javascript'),
    'cache-control': 'public, max-age=31536000, immutable',
    vary: expect.stringContaining('Accept-Encoding'),
  });
});

test('files at the top are checked each time', async () => {
  expect(Object.fromEntries((await get('/manifest.webmanifest')).headers)).toMatchObject({
    'content-type': expect.stringContaining('application/manifest+json'),
    'cache-control': 'no-cache',
  });
});

test("the server's own addresses, missing assets and other types never get the page", async () => {
  for (const path of ['/api', '/api/v2/x', '/slack/x', '/assets/', '/assets/gone.js', '/.well-known/x']) {
    const response = await get(path);
    expect([response.status, response.headers.get('cache-control')], path).toEqual([404, null]);
  }
  for (const path of ['/mcp', '/auth/link', '/api/v1/whoami'])
    expect((await get(path)).status, path).toBe(405);
  expect((await get('/tasks', { accept: 'application/json' })).status).toBe(404);
});

test.each([
  '/..%2foutside.txt',
  '/assets/..%2f..%2foutside.txt',
  '/.hidden',
  '/%00',
  '/%E0%A4%A',
  '//',
  `/${'x'.repeat(5000)}`,
])('odd path %# gives no file and no failure', async (path) => {
  expect((await get(path, { accept: 'text/plain' })).status).toBe(404);
});

test('opening a sign-in link does not use it up, since chat programs fetch the links they show', async () => {
  const link = await (await server.workspace()).signInLink();
  expect(await (await fetch(link)).text()).toBe(PAGE);
  expect(await browser(server.url).auth.link({ token: tokenOf(link) })).toEqual({ signed_in: true });
});

test('a server whose app is not built runs without it', async () => {
  const bare = await startServer({ webRoot: join(scratch, 'missing') });
  onTestFinished(bare.stop);
  expect([(await fetch(bare.url)).status, (await fetch(`${bare.url}/readyz`)).status]).toEqual([404, 200]);
});
