// Keeps a network namespace alive. It listens on each port that it is sent, and hands the listener to the test.
import { createServer } from 'node:net';

process.on('message', (port) => {
  const listener = createServer().listen(port, '127.0.0.1', () =>
    process.send(port, listener, () => listener.close(() => {})),
  );
});
process.send(process.pid);
