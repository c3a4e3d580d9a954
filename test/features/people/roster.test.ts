import { expect, test } from 'vitest';
import { linkByEmail } from '../../../src/features/notifications/slack/links.ts';
import { useServer } from '../../support/server.ts';
import { times } from '../../support/work.ts';
import { browser, codeOf, PASSWORD, tokenOf } from './browser.ts';

const server = useServer();
const invite = async (owner, email, role) => tokenOf((await owner.invite_person({ email, role })).url);
const look = (token) => browser(server.url).auth.invitation({ token });

test('an invitation is shown once, can be looked at, and lets one person join', async () => {
  const ada = await server.workspace();
  const call = { email: ' Bob@Example.com', idempotency_key: 'once' };
  const { invitation, url } = await ada.invite_person(call);
  expect(url).toMatch(`${server.url}/join/`);
  expect(invitation).toMatchObject({ email: 'bob@example.com', role: 'member' });
  expect(Math.round((new Date(invitation.expires_at) - Date.now()) / 86_400_000)).toBe(7);
  expect(await ada.invite_person(call)).toEqual({ invitation, replayed: true });
  expect(await ada.list_invitations()).toEqual({ items: [invitation], total: 1 });

  const token = tokenOf(url);
  expect(await look(token)).toEqual({ workspace: 'Shop', email: 'bob@example.com', invited_by: 'Ada' });
  const tabs = [browser(server.url), browser(server.url)];
  expect(await codeOf(tabs[0].auth.join({ token, name: 'Bob', password: 'short' }))).toBe('validation');
  const codes = await times(2, (n) => codeOf(tabs[n].auth.join({ token, name: 'Bob', password: PASSWORD })));
  expect(codes.toSorted()).toEqual(['unauthenticated', undefined]);

  expect((await tabs[codes.indexOf(undefined)].api.list_people()).items).toEqual([
    ada.person,
    { id: expect.any(Number), name: 'Bob', email: 'bob@example.com', role: 'member', you: true },
  ]);
  expect(await browser(server.url).auth['sign-in']({ email: 'bob@example.com', password: PASSWORD })).toEqual(
    { signed_in: true },
  );
  expect((await ada.list_invitations()).total).toBe(0);
  expect((await ada.refused.invite_person({ email: 'bob@example.com' })).code).toBe('conflict');
});

test('an invitation ends when it is replaced, revoked or old, or its maker steps down', async () => {
  const ada = await server.workspace();
  const bob = await ada.member('bob', 'owner');
  const ended = [
    await invite(ada, 'cy@example.com'),
    await invite(ada, 'cy@example.com'),
    await invite(ada, 'di@example.com'),
    await invite(bob, 'ed@example.com', 'owner'),
  ];
  const [cy, di] = (await ada.list_invitations()).items;
  expect((await (await server.workspace()).refused.revoke_invitation({ id: cy.id })).code).toBe('not_found');
  await ada.revoke_invitation({ id: cy.id });
  await server.sql('update invitations set expires_at = now() where id = $1', [di.id]);
  await ada.set_role({ person: 'bob', role: 'member' });
  for (const token of ended) expect(await codeOf(look(token))).toBe('unauthenticated');
  expect((await ada.list_invitations()).items).toEqual([]);
});

test('only an owner changes who is in the workspace, and only in their own', async () => {
  const ada = await server.workspace();
  const bob = await ada.member('bob');
  const { id } = (await ada.invite_person({ email: 'cy@example.com' })).invitation;
  const calls = {
    invite_person: { email: 'di@example.com' },
    revoke_invitation: { id },
    set_role: { person: 'me', role: 'owner' },
    remove_person: { person: 'Ada' },
  };
  for (const [name, input] of Object.entries(calls))
    expect((await bob.refused[name](input)).code, name).toBe('forbidden');
  const eve = await server.workspace();
  expect((await eve.refused.remove_person({ person: bob.person.id })).code).toBe('not_found');

  expect((await ada.set_role({ person: bob.person.id, role: 'Owner' })).person.role).toBe('owner');
  expect((await bob.revoke_invitation({ id })).invitation.email).toBe('cy@example.com');
});

test('the last owner stays, however two owners race', async () => {
  const alone = await server.workspace();
  expect((await alone.refused.set_role({ person: 'me', role: 'member' })).message).toContain('last owner');
  expect((await alone.refused.remove_person({ person: 'me' })).message).toContain('last owner');

  const moves = [
    (owner, other) => owner.send('remove_person', { person: other.person.id }),
    (owner, other) => owner.send('set_role', { person: other.person.id, role: 'member' }),
    (owner) => owner.send('set_role', { person: 'me', role: 'member' }),
  ];
  for (const [first, second] of moves.flatMap((first) => moves.map((second) => [first, second]))) {
    const ada = await server.workspace();
    const bob = await ada.member('bob', 'owner');
    const results = await Promise.all([first(ada, bob), second(bob, ada)]);
    expect(results.map(({ error }) => error?.code)).not.toContain('internal');
    const owners = `select from people where workspace_id = $1 and role = 'owner' and removed_at is null`;
    expect(await server.sql(owners, [ada.workspaceId])).toHaveLength(1);
  }
});

test('list_agents has the agents that the caller can assign', async () => {
  const ada = await server.workspace();
  const bob = await ada.member('bob', 'owner');
  await (await ada.agent('claude')).whoami();
  await bob.agent('private');
  await bob.agent('pool', { shared: true });
  const claude = { name: 'claude', person: 'Ada', last_seen_at: expect.any(String) };
  expect((await ada.list_agents()).items).toEqual([claude, { name: 'pool', person: 'bob', shared: true }]);
  await ada.set_role({ person: 'bob', role: 'member' });
  expect((await ada.list_agents()).items).toEqual([claude]);
});

test("an email can change to a free one, and only an owner's new email is trusted in Slack", async () => {
  const ada = await server.workspace();
  const [bob, cy] = [await ada.member('bob'), await ada.member('cy')];
  await invite(ada, 'di@example.com');
  for (const email of ['ADA@example.com', 'di@example.com'])
    expect((await bob.refused.update_settings({ email })).code).toBe('conflict');
  expect((await bob.refused.update_settings({ email: 'bob' })).code).toBe('validation');

  expect((await ada.update_settings({ email: ' Ada@Shop.example' })).settings.email).toBe('ada@shop.example');
  await bob.update_settings({ email: 'boss@shop.example' });
  await cy.update_settings({ email: 'cy@example.com' });
  for (const [email, { person }] of [
    ['ada@shop.example', ada],
    ['boss@shop.example', bob],
    ['cy@example.com', cy],
  ])
    await server.app.database.session((db) => linkByEmail(db, email, `U${person.id}`, person.id));
  await cy.update_settings({ email: 'cy@shop.example' });
  expect(await times(3, async (n) => (await [ada, bob, cy][n].get_slack_status()).linked)).toEqual([
    true,
    false,
    true,
  ]);
});
