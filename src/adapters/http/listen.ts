import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import type { Settings } from '../../platform/settings.ts';
import { SetupError } from '../../platform/setup-error.ts';

/** How long calls in flight get to finish when the server stops. */
const GRACE_MS = 20_000;

export async function listen({ HOST, PORT }: Settings) {
  // Longer than the minute for which proxies keep a connection, or they send into one that is closing.
  const server = createServer({ keepAliveTimeout: 65_000 }).listen({ host: HOST, port: PORT, backlog: 2048 });
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  function closeIdle(): void {
    server.closeIdleConnections();
    // Browsers open connections ahead of need, and Node does not count those as idle.
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  }
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new SetupError(
      error.code === 'EADDRINUSE'
        ? `Port ${PORT} is in use. Stop what is using it, or set PORT to another.`
        : `Cannot listen on ${HOST}:${PORT} (${error.code}). Check HOST and PORT.`,
    );
  });
  return {
    port: (server.address() as AddressInfo).port,
    serve: (handler: RequestListener) => void server.on('request', handler),
    async close() {
      const closed = once(server.close(), 'close');
      const tidy = setInterval(closeIdle, 50);
      const force = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await closed;
      clearInterval(tidy);
      clearTimeout(force);
    },
  };
}
