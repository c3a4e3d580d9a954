// A network namespace that has only loopback, for the length of a test.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { bwrap, nsenter } from './programs.ts';

export async function isolatedNetwork() {
  // The user namespace lets an ordinary user do this. The files and processes stay those of the machine.
  const options = ['--unshare-user', '--unshare-net', '--dev-bind', '/', '/'];
  const main = [process.execPath, join(import.meta.dirname, 'network-main.js')];
  const holder = spawn(bwrap(), [...options, ...main], {
    env: {},
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  const errors = text(holder.stderr);
  const sockets = new Set();
  const listeners = [];
  onTestFinished(() => {
    for (const listener of listeners) listener.close();
    for (const socket of sockets) socket.destroy();
    if (holder.connected) holder.disconnect();
  });

  async function reply() {
    const message = await Promise.race([once(holder, 'message'), errors]);
    if (Array.isArray(message)) return message;
    throw new Error(`The network namespace failed. CONTRIBUTING.md says what it needs.\n${message}`);
  }

  function relay(inside, port) {
    const outside = connect({ port, host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [inside.setNoDelay(), outside],
      [outside, inside],
    ]) {
      sockets.add(from);
      from.on('error', () => to.destroy()).pipe(to);
    }
  }

  const [pid] = await reply();
  return {
    /** Goes before a command to run it inside. `nsenter` becomes that command, so signals reach it directly. */
    enter: [nsenter(), `--target=${pid}`, '--user', '--net', '--preserve-credentials', '--'],
    /** Makes a server on the machine's 127.0.0.1 reachable inside, at the same address. One call at a time. */
    async expose(url) {
      const port = Number(new URL(url).port);
      holder.send(port);
      const [, listener] = await reply();
      listeners.push(listener.on('connection', (socket) => relay(socket, port)));
    },
  };
}
