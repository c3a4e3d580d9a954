import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { mcpClient, post } from '../../support/client.ts';
import { useServer } from '../../support/server.ts';
import { statementsOf } from '../../support/statements.ts';
import { connectionsOf, newApp, queryOf } from './app.ts';

const server = useServer();
let ada;
let app;
beforeEach(async () => {
  await server.sql('truncate attempts, oauth_records');
  ada = await server.workspace();
  app = await newApp(server.url, ada);
});

/** As if that much time had passed, for the records of one kind or for all and their keys. */
async function age(interval, kind) {
  const older = 'set expires_at = expires_at - $1::interval';
  await server.sql(
    `update oauth_records ${older}, consumed_at = consumed_at - $1::interval where kind like $2`,
    [interval, kind ?? '%'],
  );
  if (!kind) await server.sql(`update keys ${older} where client_id is not null`, [interval]);
}
const kinds = async () =>
  (await server.sql('select kind from oauth_records order by 1')).map(({ kind }) => kind);

test('a code comes back with the state and the issuer, on any port, and nothing is stored in the clear', async () => {
  const { code, ...rest } = await app.answer(await app.ask());
  expect(rest).toEqual({ state: 'mine', iss: server.url });
  const tokens = await app.redeem(code);
  expect(tokens).toMatchObject({ token_type: 'Bearer', expires_in: 3600, scope: 'mcp' });
  expect(await app.status(tokens)).toBe(200);
  const stored = JSON.stringify(await server.sql('select * from oauth_records'));
  for (const secret of [code, tokens.access_token, tokens.refresh_token])
    expect(stored).not.toContain(secret);
});

test('PKCE is required, with S256 and the right verifier', async () => {
  for (const params of [
    { code_challenge_method: 'plain' },
    { code_challenge: '', code_challenge_method: '' },
  ])
    expect(queryOf(await app.ask(params))).toMatchObject({ error: 'invalid_request', iss: server.url });
  expect((await app.redeem(await app.code(), { code_verifier: 'x'.repeat(43) })).error).toBe('invalid_grant');
});

test('a code lives a minute, and a connection that is never taken up lapses', async () => {
  const code = await app.code();
  await age('60 seconds');
  expect((await app.redeem(code)).error).toBe('invalid_grant');
  await age('4 minutes');
  expect(await connectionsOf(ada)).toEqual([]);
});

test.each([false, true])('a replayed code revokes all that came from it (late: %s)', async (late) => {
  const other = await app.connect({ name: 'Other' });
  const code = await app.code();
  const tokens = await app.refresh(await app.redeem(code));
  expect(await app.status(tokens)).toBe(200);
  if (late) {
    await age('10 minutes');
    await server.sql(
      `update oauth_records set payload = payload::jsonb || '{"exp": 1}' where kind like '%Code'`,
    );
  }
  expect((await app.redeem(code)).error).toBe('invalid_grant');
  expect(await app.status(tokens)).toBe(401);
  expect((await app.refresh(tokens)).error).toBe('invalid_grant');
  expect(await app.status(other)).toBe(200);
  expect((await ada.get_activity()).items.at(-1)).toMatchObject({
    type: 'key.revoked',
    actor: 'Nightdesk',
    data: { name: 'Notes' },
  });
});

test('a refresh token rotates, and reusing an old one drops the connection', async () => {
  const first = await app.connect();
  const second = await app.refresh(first);
  expect(second.refresh_token).not.toBe(first.refresh_token);
  expect(await app.status(second)).toBe(200);
  await age('11 seconds');
  expect((await app.refresh(first)).error).toBe('invalid_grant');
  expect([await app.status(second), (await app.refresh(second)).error]).toEqual([401, 'invalid_grant']);
  expect(await connectionsOf(ada)).toEqual([]);
});

test('refreshes at once or a moment apart all succeed, and only one of their tokens goes on', async () => {
  const tokens = await app.connect();
  let replies;
  await server.app.database.transaction(async (db) => {
    await db
      .selectFrom('oauth_records')
      .select('hash')
      .where('kind', '=', 'RefreshToken')
      .forUpdate()
      .execute();
    replies = Promise.all([app.refresh(tokens), app.refresh(tokens)]);
    const waiting = `select 1 from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'`;
    await expect.poll(() => server.sql(waiting), { timeout: 10_000 }).toHaveLength(2);
  });
  const [first, second, late] = [...(await replies), await app.refresh(tokens)];
  for (const each of [first, second, late]) expect(await app.status(each)).toBe(200);
  await age('1 hour');
  const next = await app.refresh(second);
  expect(await app.status(next)).toBe(200);
  await age('11 seconds');
  expect((await app.refresh(late)).error).toBe('invalid_grant');
  expect(await app.status(next)).toBe(401);
  expect(await connectionsOf(ada)).toEqual([]);
});

test('an access token lasts an hour, and a connection 60 days from its last refresh', async () => {
  let tokens = await app.connect();
  await age('59 minutes');
  expect(await app.status(tokens)).toBe(200);
  await age('1 minute');
  expect(await app.status(tokens)).toBe(401);
  for (let round = 0; round < 8; round++) {
    await age('59 days');
    await server.sweep();
    tokens = await app.refresh(tokens);
    expect(await app.status(tokens)).toBe(200);
  }
  await age('60 days');
  expect((await app.refresh(tokens)).error).toBe('invalid_grant');
  expect(await connectionsOf(ada)).toEqual([]);
});

test('a token is for /mcp at one address, and for no other audience', async () => {
  const resource = `${server.url}/api/v1`;
  expect(queryOf(await app.ask({ resource })).error).toBe('invalid_target');
  expect((await app.redeem(await app.code(), { resource })).error).toBe('invalid_target');
  const tokens = await app.connect();
  expect((await post(`${server.url}/api/v1/whoami`, tokens.access_token, {})).status).toBe(401);
  const byName = server.url.replace('127.0.0.1', 'localhost');
  expect(await app.status(tokens, byName)).toBe(401);
  expect((await app.refresh(tokens, {}, byName)).error).toBe('invalid_target');
  expect(await app.status({ access_token: tokens.refresh_token })).toBe(401);
  expect(await app.status(tokens)).toBe(200);
});

test.each(['/mcp/', '/mcp?tools=work'])('the resource may be given as %s, with any scope', async (path) => {
  const resource = `${server.url}${path}`;
  const code = await app.code({}, { resource, scope: 'openid everything' });
  expect(await app.status(await app.refresh(await app.redeem(code, { resource }), { resource }))).toBe(200);
});

test('a connection is a key, with its scope, project, toolsets and the pause', async () => {
  await ada.add_project({ title: 'Shop' });
  await ada.add_task({ title: 'Private' });
  const as = async (choices) => mcpClient(server.url, (await app.connect(choices)).access_token);
  const reader = await as({ name: 'Reader', scope: 'read', project: 'Shop', tools: ['work'] });
  expect(await reader.whoami()).toMatchObject({
    name: 'Reader',
    scope: 'read',
    project: 'Shop',
    tools: ['work'],
  });
  expect((await reader.refused.get_task({ task: 1 })).code).toBe('not_found');
  expect((await reader.refused.add_task({ title: 'No' })).code).toBe('forbidden');
  const writer = await as({});
  await ada.pause_agents();
  expect((await writer.refused.add_task({ title: 'No' })).code).toBe('agents_paused');
  const [{ id }] = await connectionsOf(ada);
  expect((await ada.refused.regenerate_key({ id })).code).toBe('precondition_failed');
});

test.each([
  ['its person revokes it', async (bo) => bo.revoke_key({ id: (await connectionsOf(bo))[0].id })],
  ['its person is removed', () => ada.remove_person({ person: 'bo' })],
  ['its app gives up a token', (_, app, { access_token: token }) => app.form('/oauth/revoke', { token })],
])('a connection ends whole when %s', async (_, end) => {
  const bo = await ada.member('bo');
  const app = await newApp(server.url, bo);
  const tokens = await app.connect();
  expect(await app.status(tokens)).toBe(200);
  await end(bo, app, tokens);
  expect([await app.status(tokens), (await app.refresh(tokens)).error]).toEqual([401, 'invalid_grant']);
});

test('a call that waits outlasts its token, and ends with its connection', async () => {
  const agent = await mcpClient(server.url, (await app.connect()).access_token);
  const watch = vi.spyOn(server.app.signals, 'watch');
  onTestFinished(() => watch.mockRestore());
  const waiting = async (client) => {
    watch.mockClear();
    const reply = client.send('next_task', { wait_seconds: 50 });
    await expect.poll(() => watch.mock.calls, { timeout: 10_000 }).toHaveLength(1);
    return { reply };
  };
  const first = await waiting(agent);
  await age('1 hour');
  const ref = await ada.queue('Late work');
  expect((await first.reply).task.ref).toBe(ref);

  const second = await waiting(
    await mcpClient(server.url, (await app.connect({ name: 'Other' })).access_token),
  );
  await ada.revoke_key({ id: (await connectionsOf(ada))[1].id });
  expect((await second.reply).error.code).toBe('unauthenticated');
});

test('a token is authenticated in one statement', async () => {
  const tokens = await app.connect();
  await app.status(tokens);
  const statements = await statementsOf(server, async () => expect(await app.status(tokens)).toBe(200));
  expect(statements).toHaveLength(1);
});

test("one app can neither use nor revoke another's tokens", async () => {
  const tokens = await app.connect();
  const other = await newApp(server.url, ada);
  expect((await other.refresh(tokens)).error).toBe('invalid_grant');
  await other.form('/oauth/revoke', { token: tokens.refresh_token });
  expect(await app.status(await app.refresh(tokens))).toBe(200);
});

test('the sweeper drops what has expired, and registrations that were never used', async () => {
  await app.connect();
  await (await newApp(server.url, ada)).ask();
  await server.sweep();
  expect(await kinds()).toHaveLength(7);
  await age('25 hours');
  await server.sweep();
  expect(await kinds()).toEqual(['Client', 'Grant', 'RefreshToken']);
  await age('1 year');
  await server.sweep();
  expect(await kinds()).toEqual([]);
});

test('an app that connects again replaces its connection, and keeps its policies', async () => {
  const ada = await server.workspace();
  const app = await newApp(server.url, ada);
  const first = await app.connect({ delegate: true });
  await ada.set_policy({ key: 'Notes', tool: 'complete_task', rule: 'ask' });
  const second = await app.connect();
  const policies = async () => (await connectionsOf(ada)).map(({ policies }) => policies);
  expect(await policies()).toEqual([{ complete_task: 'ask' }]);
  expect([await app.status(first), await app.status(second)]).toEqual([401, 200]);

  await app.form('/oauth/revoke', { token: second.refresh_token });
  await (await newApp(server.url, ada)).connect({ delegate: true });
  expect(await policies()).toEqual([{ complete_task: 'ask', delegate: 'allow' }]);
  await (await newApp(server.url, ada)).connect({ name: 'Another app' });
  expect((await policies())[1]).toBeUndefined();
});
