import { expect, test } from 'vitest';
import { linkByEmail } from '../../../src/features/notifications/slack/links.ts';
import { useServer } from '../../support/server.ts';
import { ask, brief, refs, times, untilWaiting } from '../../support/work.ts';
import { browser, codeOf, PASSWORD, signedIn, tokenOf } from './browser.ts';

const server = useServer();

test('no credential of a removed person works, even once they have joined again', async () => {
  const ada = await server.workspace();
  const bob = await ada.member('bob');
  const { id, email } = bob.person;
  const agent = await bob.agent();
  const tab = await signedIn(server, bob, PASSWORD);
  const token = tokenOf(await bob.signInLink());
  await server.app.database.session((db) => linkByEmail(db, id, 'UBOB'));
  await bob.create_slack_code();
  const waiting = agent.refused.next_task({ wait_seconds: 50 });
  await untilWaiting(server);

  await ada.remove_person({ person: email });
  expect((await waiting).code).toBe('unauthenticated');
  expect((await ada.list_people()).items).toEqual([{ ...ada.person, you: true }]);
  for (const field of ['assignee', 'owner'])
    expect((await ada.refused.add_task({ title: 'x', [field]: email })).code).toBe('not_found');
  expect(await server.sql('select from slack_links union all select from slack_codes')).toEqual([]);

  const again = browser(server.url);
  const { url } = await ada.invite_person({ email });
  await again.auth.join({ token: tokenOf(url), name: 'Bob', password: 'a new long password' });
  expect((await again.api.whoami()).email).toBe(email);
  const ways = [
    bob.send('whoami', {}),
    agent.send('whoami', {}),
    tab.api.whoami(),
    tab.auth.link({ token }),
    tab.auth['sign-in']({ email, password: PASSWORD }),
    server.app.pipeline.authenticate({ kind: 'person', personId: id }, 'slack').catch((error) => ({ error })),
  ];
  expect(await Promise.all(ways.map(codeOf))).toEqual(Array(6).fill('unauthenticated'));
});

test('claims and runs end, and open tasks and decisions go to the owner who removes', async () => {
  const ada = await server.workspace();
  const bob = await ada.member('bob');
  const agent = await bob.agent('helper');
  const [parked, held] = [await bob.queue('Parked'), await bob.queue('Held', { assignee: 'helper' })];
  const step = (await bob.add_task({ title: 'Step', parent: held })).task.ref;
  await bob.update_task({ task: step, status: 'done' });
  const own = (await bob.add_task({ title: 'Own', assignee: 'me' })).task.ref;
  const closed = (await bob.add_task({ title: 'Closed and private' })).task.ref;
  await bob.update_task({ task: closed, status: 'done' });
  await agent.start_run();
  const decisions = [await ask(agent, parked), await ask(agent, undefined, { question: 'And in general?' })];
  await agent.claim_task({ task: held });
  await server.sql('update outbox set version = 1');

  expect((await ada.remove_person({ person: 'bob' })).handed_over).toEqual({ tasks: 4, decisions: 2 });
  expect(refs(await ada.list_decisions()).toSorted()).toEqual(decisions);
  expect(await server.sql('select version from outbox')).toEqual([{ version: 2 }, { version: 2 }]);
  expect(await server.sql(`select report->>'stopped' as stopped from runs`)).toEqual([
    { stopped: 'abandoned' },
  ]);
  expect((await brief(ada, own)).assignee).toBe('Ada');
  expect((await brief(ada, step)).status).toBe('done');
  expect((await ada.refused.get_task({ task: closed })).code).toBe('not_found');

  await ada.decide({ decision: decisions[0], choice: 'o1' });
  const claude = await ada.agent();
  expect([(await claude.next_task()).task.ref, (await claude.claim_task({ task: held })).task.ref]).toEqual([
    parked,
    held,
  ]);
});

test("another's private task goes back to its owner, and a closed project task can be reopened and worked", async () => {
  const ada = await server.workspace();
  const [bob, cy] = [await ada.member('bob', 'owner'), await ada.member('cy')];
  await bob.agent('pool', { shared: true });
  await bob.add_project({ title: 'Shop' });
  const lent = (await cy.add_task({ title: 'Lent', assignee: 'bob' })).task.ref;
  const shared = (await cy.add_task({ title: 'Shared', assignee: 'bob', project: 'Shop' })).task.ref;
  const pooled = await cy.queue('Pooled', { assignee: 'pool' });
  const closed = await bob.queue('Closed', { project: 'Shop', assignee: 'pool' });
  await bob.update_task({ task: closed, status: 'done' });

  await ada.remove_person({ person: bob.person.id });
  expect((await ada.refused.get_task({ task: lent })).code).toBe('not_found');
  expect([(await brief(cy, lent)).assignee, (await brief(cy, shared)).assignee]).toEqual(['cy', 'Ada']);
  expect((await (await cy.agent()).next_task()).task.ref).toBe(pooled);
  await cy.update_task({ task: closed, status: 'not_started' });
  const decision = await ask(await ada.agent(), closed);
  expect((await ada.decide({ decision, choice: 'o1' })).decision.answer.by).toBe('Ada');
});

test('work that is assigned during a removal is handed over or refused', async () => {
  const ada = await server.workspace();
  const bob = await ada.member('bob');
  const results = await times(31, (n) =>
    n === 15
      ? ada.send('remove_person', { person: 'bob' })
      : ada.send('add_task', { title: 'x', assignee: 'bob' }),
  );
  expect(results[15].person.name).toBe('bob');
  for (const { error } of results) expect([undefined, 'not_found']).toContain(error?.code);
  expect(await server.sql('select from tasks where assignee_id = $1', [bob.person.id])).toEqual([]);
});
