import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '../../../src/adapters/http/listen.ts';

test('a connection that was opened and never used does not hold up a stop', async () => {
  const http = await listen({ HOST: '127.0.0.1', PORT: 0 });
  http.serve((_, response) => response.end());
  const unused = connect(http.port, '127.0.0.1');
  await once(unused, 'connect');
  // Connections are accepted in order, so after this the server has the first one too.
  await fetch(`http://127.0.0.1:${http.port}`);

  // The grace period never ends here, so it cannot be what closes the connection.
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  await Promise.all([http.close(), once(unused, 'close')]);
  expect(unused.destroyed).toBe(true);
});
