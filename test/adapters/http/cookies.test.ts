import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { browser, signedIn, tokenOf } from '../../features/people/browser.ts';
import { startServer, useServer } from '../../support/server.ts';

const server = useServer();
let ada;
let tab;
beforeAll(async () => {
  ada = await server.workspace();
  tab = await signedIn(server, ada);
});

async function cookieFrom(env) {
  const other = await startServer({ env: { DATABASE_URL: server.databaseUrl, ...env } });
  onTestFinished(other.stop);
  const tab = browser(other.url);
  const response = await tab.send('/auth/link', { token: tokenOf(await ada.signInLink()) });
  return { tab, header: response.headers.get('set-cookie') };
}

test('the cookie is HttpOnly and Lax, lasts 30 days, and has a name of its own on each port', async () => {
  const { header } = await cookieFrom();
  expect(header).toMatch(/^nightdesk_session_\d+=[\w-]{32}; path=\/; expires=[^;]+; samesite=lax; httponly$/);
  expect(Math.round((new Date(/expires=([^;]+)/.exec(header)[1]) - Date.now()) / 86_400_000)).toBe(30);
  expect(header.split('=')[0]).not.toBe(tab.cookie.split('=')[0]);
});

test('behind https the cookie is Secure, and the public origin is our own', async () => {
  const { tab, header } = await cookieFrom({ NIGHTDESK_URL: 'https://desk.example.com' });
  expect(header).toMatch(/^__Host-nightdesk_session=.*; secure; httponly$/);
  const status = async (origin) => (await tab.send('/api/v1/whoami', {}, { origin })).status;
  expect(await status('https://desk.example.com')).toBe(200);
  expect(await status('http://desk.example.com')).toBe(403);
  expect(await status('https://desk.example.com:8443')).toBe(403);
});

test('the cookie counts only where there is no Authorization header, and never on /mcp', async () => {
  expect((await tab.send('/api/v1/whoami', {}, { authorization: 'Bearer nd_wrong' })).status).toBe(401);
  expect(
    (await tab.send('/api/v1/whoami', {}, { authorization: `Bearer ${tab.cookie.split('=')[1]}` })).status,
  ).toBe(401);
  expect((await tab.send('/mcp', { jsonrpc: '2.0', id: 1, method: 'tools/list' })).status).toBe(401);
});

test("our own pages' requests pass, with or without a referrer", async () => {
  for (const headers of [
    { origin: server.url, 'sec-fetch-site': 'same-origin' },
    { origin: 'null', 'sec-fetch-site': 'same-origin' },
    { origin: server.url, 'content-type': 'Application/JSON; charset=utf-8' },
  ])
    expect((await tab.send('/api/v1/whoami', {}, headers)).status).toBe(200);
});

test.each([
  { origin: 'http://127.0.0.1:1' },
  { origin: 'http://localhost:1' },
  { origin: 'https://example.com' },
  { origin: 'null' },
  { 'sec-fetch-site': 'same-site' },
  { 'sec-fetch-site': 'cross-site' },
  { 'content-type': 'text/plain; application/json' },
  { 'content-type': 'application/x-www-form-urlencoded' },
])('a request with %j changes nothing', async (headers) => {
  const token = tokenOf(await ada.signInLink());
  const calls = { '/api/v1/add_task': { title: 'Forged' }, '/auth/sign-out': {}, '/auth/link': { token } };
  for (const [path, body] of Object.entries(calls))
    expect((await tab.send(path, body, headers)).status, path).toBe(403);
  expect(await tab.api.list_tasks()).toEqual({ items: [], total: 0 });
  expect(await browser(server.url).auth.link({ token })).toEqual({ signed_in: true });
});

test('no other origin is given leave by a preflight', async () => {
  const response = await fetch(`${server.url}/api/v1/add_task`, {
    method: 'OPTIONS',
    headers: { origin: 'http://127.0.0.1:1', 'access-control-request-method': 'POST' },
  });
  expect([response.status, response.headers.get('access-control-allow-origin')]).toEqual([405, null]);
});
