// Someone's service that takes webhooks, on loopback.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { expect, onTestFinished } from 'vitest';

export const ALLOW_LOOPBACK = { NIGHTDESK_ALLOW_PRIVATE_URLS: '1' };

/** It answers with `status`, hangs up without an answer if that is 0, and stays silent if it is 'never'. */
export async function startReceiver(test = { onTestFinished }) {
  const receiver = { status: 204, headers: {}, requests: [], connections: 0 };
  const server = createServer(async (request, response) => {
    const { status } = receiver;
    receiver.requests.push({
      path: request.url,
      headers: request.headers,
      body: await text(request),
      status,
    });
    if (status === 0) request.socket.destroy();
    else if (status !== 'never') response.writeHead(status, receiver.headers).end();
  }).listen(0, '127.0.0.1');
  server.on('connection', () => receiver.connections++);
  await once(server, 'listening');
  test.onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(receiver, {
    hangUp: () => server.closeAllConnections(),
    url: `http://127.0.0.1:${server.address().port}/hook`,
  });
}

/** Resolves once the workers have read the whole feed for a workspace, and sent all that it gave. */
const untilSent = (server, { workspaceId }) =>
  expect
    .poll(() =>
      server.sql(
        `select from webhooks w where workspace_id = $1 and (
          exists (select from events where workspace_id = $1 and (position is null or position > w.position))
          or exists (select from webhook_deliveries where webhook_id = w.id and state = 'pending'))`,
        [workspaceId],
      ),
    )
    .toEqual([]);

/** A webhook of `person`. `heard` gives the events that have been taken since it was last called, each verified. */
export async function listen(server, person, options = {}) {
  const receiver = await startReceiver();
  const { id, secret } = await person.create_webhook({ url: receiver.url, ...options });
  let seen = 0;
  async function heard() {
    await untilSent(server, person);
    const fresh = receiver.requests.slice(seen).filter(({ status }) => status === 204);
    seen = receiver.requests.length;
    return fresh.map(({ body, headers }) => new Webhook(secret).verify(body, headers));
  }
  const log = async () => (await person.list_webhook_deliveries({ webhook: id })).items;
  return { id, secret, receiver, heard, log };
}

export const summaries = (events) =>
  events.map(({ type, data }) => `${type} ${(data.decision ?? data.task ?? data.run).ref}`).sort();
