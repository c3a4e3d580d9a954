// The worst that a large workspace is known to be able to do.
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import pg from 'pg';
import { EVERY_MINUTE, halfSend, openBody } from '../../test/support/neighbours.ts';
import { mcp, rest } from '../clients.ts';
import type { Server } from '../server.ts';
import { newWorkspace } from './workspace.ts';

const MB = 1024 * 1024;
/** Each load lasts at least this long. */
const LOAD_MS = 10_000;

/** Prepares, and returns how to begin. That gives the longest wait for a refusal, if the input is past a limit. */
type Load = (
  server: Server,
) => Promise<() => Promise<number | undefined>> | (() => Promise<number | undefined>);

const times = <Value>(count: number, make: (index: number) => Value) =>
  Array.from({ length: count }, (_, index) => make(index));

/** On a connection of its own. The body is ready beforehand, so that sending it does not hold up the timed calls. */
async function send({ url, key }: Server, operation: string, body: Buffer | string, signal?: AbortSignal) {
  const headers = { authorization: `Bearer ${key}` };
  const sending = request(`${url}/api/v1/${operation}`, { method: 'POST', headers, signal, agent: false });
  const [response] = await once(sending.on('error', () => {}).end(body), 'response');
  if (response.statusCode !== 200) return text(response);
  await once(response.resume(), 'end');
  return undefined;
}

async function mustPass(refusal: Promise<string | undefined>) {
  if (await refusal) throw new Error(await refusal);
}

/** Has each of `clients` repeat a call for the length of a load. */
async function repeat(clients: number, call: (index: number) => Promise<unknown>) {
  const end = performance.now() + LOAD_MS;
  await Promise.all(
    times(clients, async (index) => {
      while (performance.now() < end) await call(index);
    }),
  );
  return undefined;
}

const refused =
  (operation: string, cause: string, input: () => object | Buffer, clients = 1): Load =>
  (server) => {
    const made = input();
    const body = Buffer.isBuffer(made) ? made : Buffer.from(JSON.stringify(made));
    let longest = 0;
    return async () => {
      await repeat(clients, async () => {
        const start = performance.now();
        const refusal = await send(server, operation, body);
        if (!refusal?.includes(cause)) throw new Error(`Expected "${cause}", and got ${refusal}`);
        longest = Math.max(longest, performance.now() - start);
      });
      return longest;
    };
  };

const halfSent =
  (count: number, operation: string, bytes: number): Load =>
  ({ url, key }) => {
    const body = openBody(bytes);
    return async () => {
      const sendings = times(count, () => halfSend(url, key, operation, body));
      await sleep(LOAD_MS);
      for (const sending of sendings) sending.destroy();
      return undefined;
    };
  };

const sheet = (rows: number) => ({
  files: [
    { path: 'tasks.csv', text: `Title,Notes\n${times(rows, (row) => `Task ${row},Some words\n`).join('')}` },
  ],
});

const emptyObjects = (count: number) => Buffer.from(`{"files":[${'{},'.repeat(count)}{}]}`);

function blankLines(megabytes: number) {
  const piece = gzipSync(`${JSON.stringify({ path: 'tasks.md', text: '\n'.repeat(MB) })}\n`);
  return { packed: Buffer.concat(times(megabytes, () => piece)).toString('base64') };
}

const agentOf = async ({ url, key }: Server) =>
  mcp(url, (await rest(url, key)('create_key', { name: 'Greedy', rate_limit: 0 })).key);

export const LOADS: Record<string, Load> = {
  Nothing: () => () => sleep(LOAD_MS),
  async '100 calls wait for a locked task'(server) {
    const locker = new pg.Client(server.databaseUrl);
    await locker.connect();
    await locker.query(`begin; select from nightdesk.tasks where workspace_id = 1 and number = 1 for update`);
    return async () => {
      const edits = repeat(100, () => send(server, 'update_task', '{"task":1,"title":"Locked"}'));
      await sleep(LOAD_MS);
      await locker.end();
      return edits;
    };
  },
  '64 clients add tasks without a rest':
    ({ url, key }) =>
    () =>
      repeat(64, () => rest(url, key)('add_task', { title: 'More' })),
  '64 clients list by a filter with no index':
    ({ url, key }) =>
    () =>
      repeat(64, () => rest(url, key)('list_tasks', { idle_days: 3000 })),
  async '1,000 `next_task` wait for a label that no task has'(server) {
    const agent = await agentOf(server);
    return () => repeat(1000, () => agent('next_task', { labels: ['nothing'], wait_seconds: 20 }));
  },
  '12 exports at once, until one is done': (server) => async () => {
    const others = new AbortController();
    await Promise.race(times(12, () => mustPass(send(server, 'export_workspace', '{}', others.signal))));
    others.abort();
    // One more has begun meanwhile, and this waits behind it.
    await mustPass(send(server, 'import_tasks', JSON.stringify(sheet(1))));
    return undefined;
  },
  async 'A first import of 100,000 tasks, and an export'(server) {
    const [fresh, body] = [{ ...server, key: await newWorkspace(server) }, JSON.stringify(sheet(100_000))];
    return async () => {
      await mustPass(send(fresh, 'import_tasks', body));
      await mustPass(send(fresh, 'export_workspace', '{}'));
      return undefined;
    };
  },
  async '20 webhooks hang, and 20 calendar feeds drip'({ url, key }) {
    const person = rest(url, key);
    const outside = createServer((request, response) => {
      if (request.method !== 'GET') return;
      const drip = setInterval(() => response.write(' '), 500);
      response.on('close', () => clearInterval(drip));
    }).listen(0, '127.0.0.1');
    await once(outside, 'listening');
    const address = `http://127.0.0.1:${(outside.address() as AddressInfo).port}`;
    return async () => {
      for (let count = 0; count < 20; count++) {
        await person('create_webhook', { url: `${address}/${count}`, events: ['task.ready'] });
        await person('add_calendar', { name: `Feed ${count}`, url: `${address}/${count}` });
      }
      await repeat(1, () => person('add_task', { title: 'Tell', assignee: 'agent' }).then(() => sleep(100)));
      for (const { id } of (await person('list_webhooks')).items) await person('delete_webhook', { id });
      for (const { id } of (await person('list_calendars')).items)
        await person('delete_calendar', { calendar: id });
      outside.close().closeAllConnections();
      return undefined;
    };
  },
  '15 MB of five million `{}`': refused('import_tasks', 'values', () => emptyObjects(5_000_000)),
  '1 MB of `{}`, from 8 clients': refused('add_task', 'validation', () => emptyObjects(340_000), 8),
  'A yearly rule with every hour and minute': refused('add_calendar', 'repeats too often', () => ({
    name: 'Always',
    ics: EVERY_MINUTE,
  })),
  '250,001 tasks': refused('import_tasks', '250000 tasks', () => sheet(250_001)),
  '90 MB of blank lines': refused('import_tasks', 'lines at most', () => blankLines(90)),
  // Last, since what they leave in the network's buffers holds the workspace's own turn for some seconds more.
  '12 imports of 99 MB are half sent': halfSent(12, 'import_tasks', 99 * MB),
  '500 bodies of 1 MB are half sent': halfSent(500, 'add_task', MB - 1),
};
