import { AsyncLocalStorage } from 'node:async_hooks';
import { channel } from 'node:diagnostics_channel';
import pg from 'pg';
import { vi } from 'vitest';

/**
 * The statements that `server` sends to answer the requests that `call` makes, less begin and commit.
 * The process sends others meanwhile, such as the call log's, so each is traced to the request that caused it.
 */
export async function statementsOf(server, call) {
  const replying = new AsyncLocalStorage();
  const requests = channel('http.server.request.start');
  const follow = ({ response, socket }) =>
    replying.enterWith(socket.localPort === Number(new URL(server.url).port) ? response : undefined);
  const texts = [];
  const { query } = pg.Client.prototype;
  const spy = vi.spyOn(pg.Client.prototype, 'query').mockImplementation(function (statement, ...rest) {
    // A timer that the request set is traced to it too, but runs after the reply.
    if (replying.getStore()?.writableEnded === false) texts.push(statement.text);
    return query.call(this, statement, ...rest);
  });
  requests.subscribe(follow);
  try {
    await call();
  } finally {
    requests.unsubscribe(follow);
    spy.mockRestore();
  }
  // A new connection's settings are sent as a bare string, which has no `text`.
  return texts.filter((text) => text && !/^(begin|commit)$/.test(text));
}
