import * as fc from 'fast-check';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { post, restClient } from '../../support/client.ts';
import { startServer, useServer } from '../../support/server.ts';
import { times } from '../../support/work.ts';
import { browser, codeOf, PASSWORD, signedIn, tokenOf } from './browser.ts';

const server = useServer();
const OTHER = 'another long password';
let count = 0;
let email;
let ada;

beforeEach(async () => {
  await server.sql('delete from attempts');
  email = `ada${++count}@example.com`;
  ada = await server.workspace({ email });
});

const signIn = (fields, url = server.url) =>
  browser(url).auth['sign-in']({ email, password: PASSWORD, ...fields });
const anHourPasses = () => server.sql(`update sessions set created_at = created_at - interval '61 minutes'`);

test('a link works once, even in a race, and starts a session that is stored hashed', async () => {
  const token = tokenOf(await ada.signInLink());
  const tabs = [browser(server.url), browser(server.url), browser(server.url)];
  const statuses = await Promise.all(
    tabs.map(async (tab) => (await tab.send('/auth/link', { token })).status),
  );
  expect(statuses.toSorted()).toEqual([200, 401, 401]);

  const tab = tabs[statuses.indexOf(200)];
  expect(await tab.api.whoami()).toMatchObject({
    name: 'Ada',
    email,
    has_password: false,
    may_reset_password: true,
  });
  expect(JSON.stringify(await server.sql('select * from sessions'))).not.toContain(tab.cookie.split('=')[1]);
  await tab.api.add_task({ title: 'By hand' });
  expect((await ada.get_activity()).items.at(-1)).toMatchObject({ type: 'task.created', via: 'web' });
  expect(await (await ada.agent()).whoami()).not.toHaveProperty('email');
});

test('links and sessions expire', async () => {
  const tab = await signedIn(server, ada);
  const token = tokenOf(await ada.signInLink());
  await server.sql('update sign_in_links set expires_at = now()');
  await server.sql('update sessions set expires_at = now()');
  expect(await codeOf(tab.api.whoami())).toBe('unauthenticated');
  expect(await codeOf(tab.auth.link({ token }))).toBe('unauthenticated');
});

test('signing out or in again ends the session, but not the keys that it made', async () => {
  const tab = await signedIn(server, ada);
  const { key } = await tab.api.create_key({ name: 'claude' });
  const first = browser(server.url, { cookie: tab.cookie });
  await tab.auth.link({ token: tokenOf(await ada.signInLink()) });
  expect(await codeOf(first.api.whoami())).toBe('unauthenticated');

  const second = browser(server.url, { cookie: tab.cookie });
  expect(await tab.auth['sign-out']()).toEqual({ signed_in: false });
  expect(tab.cookie).toMatch(/=$/);
  expect(await codeOf(second.api.whoami())).toBe('unauthenticated');
  expect((await restClient(server.url, key).whoami()).name).toBe('claude');
});

test('a password signs in however the email is typed or the characters are composed', async () => {
  await signedIn(server, ada, 'crème brûlée ﬁne'.normalize('NFD'));
  const tab = browser(server.url);
  await tab.auth['sign-in']({ email: ` ${email.toUpperCase()} `, password: 'crème brûlée fine' });
  expect(await tab.api.whoami()).toMatchObject({
    name: 'Ada',
    has_password: true,
    may_reset_password: false,
  });
});

test('any password of ten characters round-trips, and no other fits', async () => {
  const tab = await signedIn(server, ada);
  const roundTrips = async (text) => {
    const password = `0123456789${text}`;
    expect(await tab.api.set_password({ password })).toEqual({ has_password: true });
    expect(await signIn({ password })).toEqual({ signed_in: true });
    expect(await codeOf(signIn({ password: `${password}x` }))).toBe('unauthenticated');
  };
  await fc.assert(fc.property(fc.string({ unit: 'grapheme' }), roundTrips), { numRuns: 3 });
  expect((await tab.api.set_password({ password: '😀'.repeat(9) })).error.message).toBe(
    'password is too short: it needs 10 characters at least.',
  );
});

test('an unknown email, a person with no password and a wrong password get the same answer', async () => {
  const noPassword = await signIn();
  await signedIn(server, ada, PASSWORD);
  expect(noPassword.error.code).toBe('unauthenticated');
  expect(await signIn({ password: OTHER })).toEqual(noPassword);
  expect(await signIn({ email: 'nobody@example.com' })).toEqual(noPassword);
  expect(await signIn({ workspace: 999 })).toEqual(noPassword);
});

test('an email in several workspaces is asked to choose among those that the password opens', async () => {
  const [twin, stranger] = [await server.workspace({ email }), await server.workspace({ email })];
  await Promise.all([
    signedIn(server, ada, PASSWORD),
    signedIn(server, twin, PASSWORD),
    signedIn(server, stranger, OTHER),
  ]);
  await twin.update_settings({ name: 'Twin' });
  expect((await signIn()).error).toMatchObject({
    code: 'validation',
    details: { workspaces: [ada, twin].map(({ workspaceId }) => ({ id: workspaceId, name: 'Shop' })) },
  });
  const tab = browser(server.url);
  await tab.auth['sign-in']({ email, password: PASSWORD, workspace: twin.workspaceId });
  expect((await tab.api.whoami()).name).toBe('Twin');

  // One's own account does not excuse guesses at the others.
  await server.sql('delete from attempts');
  expect(await signIn({ password: OTHER })).toEqual({ signed_in: true });
  expect(await server.sql('select count from attempts')).toEqual([{ count: 1 }, { count: 1 }]);
});

test('changing a password needs the current one, and ends the other sessions and links', async () => {
  const other = await signedIn(server, ada, PASSWORD);
  const tab = await signedIn(server, ada);
  const token = tokenOf(await ada.signInLink());
  await anHourPasses();
  for (const current_password of [undefined, OTHER]) {
    expect((await tab.api.set_password({ password: OTHER, current_password })).error).toMatchObject({
      code: 'validation',
      details: { arguments: ['current_password'] },
    });
  }
  await tab.api.set_password({ password: OTHER, current_password: PASSWORD, dry_run: true });
  expect((await other.api.whoami()).name).toBe('Ada');

  await tab.api.set_password({ password: OTHER, current_password: PASSWORD });
  expect((await tab.api.whoami()).name).toBe('Ada');
  expect(await codeOf(other.api.whoami())).toBe('unauthenticated');
  expect(await codeOf(other.auth.link({ token }))).toBe('unauthenticated');
  expect([await codeOf(signIn()), await codeOf(signIn({ password: OTHER }))]).toEqual([
    'unauthenticated',
    undefined,
  ]);
});

test('a key can never set a password', async () => {
  expect((await ada.refused.set_password({ password: PASSWORD })).code).toBe('forbidden');
  expect(await ada.whoami()).toMatchObject({ has_password: false, may_reset_password: false });
});

test('nothing that is stored for a replay or in the event log depends on the password', async () => {
  const tab = await signedIn(server, ada);
  await tab.api.set_password({ password: PASSWORD, idempotency_key: 'a' });
  await tab.api.set_password({ password: OTHER, idempotency_key: 'b' });
  expect(await tab.api.set_password({ password: OTHER, idempotency_key: 'b' })).toHaveProperty('replayed');
  expect(await server.sql('select distinct call_hash, reply::text from saved_replies')).toHaveLength(1);
  expect(JSON.stringify(await server.sql('select * from events'))).not.toMatch(/horse|scrypt/);
});

test('an account takes ten wrong guesses, across servers and however they race, and a link still gets in', async () => {
  const second = await startServer({ env: { DATABASE_URL: server.databaseUrl } });
  onTestFinished(second.stop);
  await signedIn(server, ada, PASSWORD);
  expect(await signIn()).toEqual({ signed_in: true });
  const codes = await times(14, (n) => codeOf(signIn({ password: OTHER }, n % 2 ? server.url : second.url)));
  expect(codes.toSorted()).toEqual([...Array(4).fill('rate_limited'), ...Array(10).fill('unauthenticated')]);

  const response = await post(`${server.url}/auth/sign-in`, undefined, { email, password: PASSWORD });
  expect(response.status).toBe(429);
  expect(Number(response.headers.get('retry-after'))).toBeGreaterThan(600);
  expect((await (await signedIn(server, ada)).api.whoami()).name).toBe('Ada');

  await server.sql('update attempts set resets_at = now()');
  expect(await signIn()).toEqual({ signed_in: true });
});

test('a session takes ten wrong guesses at the current password', async () => {
  const tab = await signedIn(server, ada, PASSWORD);
  await anHourPasses();
  const codes = await times(11, () =>
    codeOf(tab.api.set_password({ password: OTHER, current_password: OTHER })),
  );
  expect(codes.toSorted()).toEqual(['rate_limited', ...Array(10).fill('validation')]);
});

test('an address takes fifty wrong guesses, and can be named only by a proxy', async () => {
  const guess = (url, from, step = 'link') =>
    codeOf(browser(url, { 'x-forwarded-for': from }).auth[step]({ token: 'wrong' }));
  const codes = await times(51, (n) => guess(server.url, `192.0.2.${n}`, n % 2 ? 'link' : 'invitation'));
  expect(codes.toSorted()).toEqual(['rate_limited', ...Array(50).fill('unauthenticated')]);

  const proxied = await startServer({
    env: { DATABASE_URL: server.databaseUrl, NIGHTDESK_URL: 'https://desk.example.com' },
  });
  onTestFinished(proxied.stop);
  expect(await guess(proxied.url, '192.0.2.1, 127.0.0.1')).toBe('rate_limited');
  expect(await guess(proxied.url, '127.0.0.1, 192.0.2.1')).toBe('unauthenticated');
});

test('no step fails inside, whatever it is sent', async () => {
  const odd = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom('\0', '\udc00', 'a@b', 2 ** 53));
  const fields = {
    link: ['token'],
    invitation: ['token'],
    join: ['token', 'name', 'password'],
    'sign-in': ['email', 'password', 'workspace'],
  };
  for (const [step, names] of Object.entries(fields)) {
    const body = fc.record(Object.fromEntries(names.map((name) => [name, odd])));
    const refused = async (input) =>
      expect(await codeOf(browser(server.url).auth[step](input))).toMatch(/validation|unauthenticated/);
    await fc.assert(
      fc.property(body, async (input) => void (await refused(input))),
      { numRuns: 12 },
    );
  }
});
