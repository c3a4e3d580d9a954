import { once } from 'node:events';
import { get } from 'node:http';
import Koa from 'koa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openEventStream } from '../../../src/adapters/rest/event-stream.ts';
import { activityTopic } from '../../../src/core/events.ts';
import { PASSWORD, signedIn } from '../../features/people/browser.ts';
import { startServer, useServer } from '../../support/server.ts';
import { times } from '../../support/work.ts';

// With one connection, a stream that held it while idle would stop every test here.
const server = useServer({ env: { DATABASE_POOL_SIZE: '1' } });

const keyOf = ({ key }) => ({ authorization: `Bearer ${key}` });

async function* blocksOf(body) {
  let text = '';
  for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
    const blocks = (text + chunk).split('\n\n');
    text = blocks.pop();
    yield* blocks;
  }
}

/** `next()` gives the next event, or `undefined` once the stream has ended. */
async function listen(headers, { query = '', url = server.url } = {}) {
  const hangUp = new AbortController();
  onTestFinished(() => hangUp.abort());
  const response = await fetch(`${url}/api/v1/events${query}`, { headers, signal: hangUp.signal });
  expect(response.headers.get('content-type')).toContain('text/event-stream');
  const blocks = blocksOf(response.body);
  async function next() {
    const { value } = await blocks.next();
    if (value === ':') return next();
    const [, event, id, data] = /^event: (.*)\nid: (.*)\ndata: (.*)$/.exec(value) ?? [];
    return value && { event, id, ...JSON.parse(data) };
  }
  const ready = await next();
  expect(ready.event).toBe('ready');
  return { ready, next, blocks, close: () => hangUp.abort() };
}

const titles = ({ items }) => items.map(({ title }) => title);

/** Puts `count` changes in the feed, with no signal. */
const addEvents = ({ workspaceId, person }, count, text = '') =>
  server.sql(
    `insert into events (workspace_id, type, actor_id, via, person_id, data)
     select $1, 'settings.updated', $2, 'api', $2, jsonb_build_object('text', $4::text) from generate_series(1, $3)`,
    [workspaceId, person.id, count, text],
  );

test('it starts from now, and sends what get_activity gives, and nothing that the person may not see', async () => {
  const ada = await server.workspace();
  const bob = await ada.member('bob');
  await ada.add_task({ title: 'Earlier' });
  const stream = await listen({ cookie: (await signedIn(server, ada)).cookie });
  await bob.add_task({ title: 'Private' });
  await ada.add_task({ title: 'Later' });
  const { items, next_cursor } = await ada.get_activity({ since: stream.ready.id });
  expect(items).toHaveLength(1);
  expect(await stream.next()).toEqual({ event: 'changes', id: next_cursor, items });
});

test('a commit with events is signalled to other processes, and a read or a dry run is not', async () => {
  const other = await startServer({ env: { DATABASE_URL: server.databaseUrl } });
  onTestFinished(other.stop);
  const ada = await server.workspace();
  const topic = activityTopic(ada.workspaceId);
  const send = vi.spyOn(server.app.signals, 'send');
  await ada.list_tasks();
  await ada.add_task({ title: 'Dry', dry_run: true });
  expect(send).not.toHaveBeenCalled();

  const stream = await listen(keyOf(ada), { url: other.url });
  await ada.add_task({ title: 'Real' });
  expect(send).toHaveBeenCalledWith(topic);
  send.mockRestore();
  expect(titles(await stream.next())).toEqual(['Real']);
});

test('a change whose signal is lost still arrives', async () => {
  const ada = await server.workspace();
  const stream = await listen(keyOf(ada));
  await ada.add_task({ title: 'Signalled' });
  await stream.next();
  await addEvents(ada, 1);
  expect((await stream.next()).items).toMatchObject([{ type: 'settings.updated' }]);
});

test('a burst is gathered, with nothing missed or repeated', async () => {
  const ada = await server.workspace();
  const stream = await listen(keyOf(ada));
  await times(60, (n) => ada.add_task({ title: `Task ${n}` }));
  const batches = [];
  while (batches.flat().length < 60) batches.push((await stream.next()).items);
  expect(batches.flat()).toEqual((await ada.get_activity({ since: stream.ready.id, limit: 200 })).items);
  expect(batches.length).toBeLessThan(60);
});

test('it resumes from Last-Event-ID, or else from since', async () => {
  const ada = await server.workspace();
  for (const title of ['One', 'Two', 'Three']) await ada.add_task({ title });
  const [one, two] = (await ada.get_activity({ latest: true, limit: 3 })).items;
  const query = `?since=${one.id}`;
  expect(titles(await (await listen(keyOf(ada), { query })).next())).toEqual(['Two', 'Three']);
  expect(titles(await (await listen({ ...keyOf(ada), 'last-event-id': two.id }, { query })).next())).toEqual([
    'Three',
  ]);
});

test('more than 200 pending changes, or a cursor from the future, give a reset', async () => {
  const ada = await server.workspace();
  const query = `?since=${(await ada.get_activity()).next_cursor}`;
  await addEvents(ada, 200);
  expect((await (await listen(keyOf(ada), { query })).next()).items).toHaveLength(200);
  await addEvents(ada, 1);
  const { next_cursor } = await ada.get_activity({ latest: true });
  const streams = [
    await listen(keyOf(ada), { query }),
    await listen(keyOf(ada), { query: '?since=C-99999' }),
  ];
  for (const stream of streams) expect(await stream.next()).toEqual({ event: 'reset', id: next_cursor });
  await ada.add_task({ title: 'After' });
  for (const stream of streams) expect(titles(await stream.next())).toEqual(['After']);
});

test('it is refused to strangers, agents, other sites and bad cursors', async () => {
  const ada = await server.workspace();
  const { cookie } = await signedIn(server, ada);
  const status = async (headers, query = '') =>
    (await fetch(`${server.url}/api/v1/events${query}`, { headers })).status;
  expect(await status({})).toBe(401);
  expect(await status(keyOf(await ada.agent()))).toBe(403);
  expect(await status({ cookie, 'sec-fetch-site': 'same-site' })).toBe(403);
  expect(await status({ cookie }, '?since=yesterday')).toBe(400);
});

test('it ends with its session or key', async () => {
  const ada = await server.workspace();
  const bob = await ada.member('bob');
  const laptop = await ada.agent('laptop', { person: true });
  const [leaving, stale, current] = [
    await signedIn(server, ada),
    await signedIn(server, ada),
    await signedIn(server, ada),
  ];
  for (const [headers, end] of [
    [{ cookie: leaving.cookie }, () => leaving.auth['sign-out']()],
    [{ cookie: stale.cookie }, () => current.api.set_password({ password: PASSWORD })],
    [keyOf(laptop), () => ada.revoke_key({ id: laptop.id })],
    [keyOf(bob), () => ada.remove_person({ person: 'bob' })],
  ]) {
    const stream = await listen(headers);
    await end();
    expect(await stream.next()).toBeUndefined();
  }
});

test('a quiet stream has a heartbeat, and leaves nothing behind when its client goes', async () => {
  const ada = await server.workspace();
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => vi.useRealTimers());
  const stream = await listen(keyOf(ada));
  vi.advanceTimersByTime(15_000);
  expect((await stream.blocks.next()).value).toBe(':');
  stream.close();
  await expect.poll(() => server.app.signals.topics.has(activityTopic(ada.workspaceId))).toBe(false);
});

test('a stop ends the streams', async () => {
  const other = await startServer({ env: { DATABASE_URL: server.databaseUrl } });
  const stream = await listen(keyOf(await server.workspace()), { url: other.url });
  await other.stop();
  expect(await stream.next()).toBeUndefined();
});

test('sending waits for a client that has stopped reading, and a stop does not', async () => {
  const stopping = new AbortController();
  const koa = new Koa();
  const opened = new Promise((resolve) =>
    koa.use((ctx) => resolve({ res: ctx.res, stream: openEventStream(ctx, stopping.signal) })),
  );
  const http = koa.listen(0, '127.0.0.1');
  await once(http, 'listening');
  const request = get(`http://127.0.0.1:${http.address().port}`).on('error', () => {});
  const { res, stream } = await opened;
  const sent = vi.fn();
  const sending = stream.send('changes', 'C-1', { text: 'x'.repeat(2 ** 25) }).then(sent);
  const [unread] = await once(request, 'response');
  unread.on('error', () => {});
  expect([res.writableNeedDrain, sent.mock.calls]).toEqual([true, []]);

  stopping.abort();
  await Promise.all([sending, once(http.close(), 'close')]);
  expect(res.destroyed).toBe(true);
});
