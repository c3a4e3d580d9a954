// A stand-in for Slack on loopback: the Web API, Socket Mode and signed requests, with Slack's limits.
import { createHmac, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { afterAll, afterEach, beforeAll, expect, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { startServer } from './server.ts';
import { refusalOf, textObjects } from './slack-limits.ts';

const BOT_TOKEN = 'xoxb-stand-in';
const APP_TOKEN = 'xapp-stand-in';
const SIGNING_SECRET = 'stand-in-signing-secret';
const TEAM = 'T0STANDIN';
const ACK_MS = 3000;

const eventually = (look) => vi.waitUntil(look, { timeout: 30_000, interval: 5 });

/** A message as its reader has it. It changes when it is rewritten. */
class Message {
  edits = 0;

  get buttons() {
    return (this.blocks ?? [])
      .filter(({ type }) => type === 'actions')
      .flatMap(({ elements, block_id }) => elements.map((button) => ({ ...button, block_id })));
  }

  get labels() {
    return this.buttons.map(({ text }) => text.text);
  }

  /** The text of all its blocks. */
  get words() {
    return textObjects(this)
      .map(({ text }) => text)
      .join('\n');
  }

  /** Waits until it has been rewritten. */
  async rewritten() {
    await eventually(() => this.edits > 0);
    return this;
  }
}

/** `mode` is how clicks and DMs reach the server: 'socket', or 'http' once `serverUrl` is set. */
export async function startSlack({ mode = 'socket' } = {}) {
  const users = [];
  const faults = [];
  const acks = new Map();
  let sequence = 0;
  const nextTs = () => `${Math.floor(Date.now() / 1000)}.${String(++sequence).padStart(6, '0')}`;
  const inDm = (work) => (fields) => {
    const user = users.find(({ dm }) => dm === fields.channel);
    return user ? work(user, fields) : 'channel_not_found';
  };

  /** Each gives the fields of its reply, or the name of an error. */
  const methods = {
    'auth.test': () => ({ team_id: TEAM, user_id: 'U0BOT', bot_id: 'B0BOT' }),
    'apps.connections.open': () => ({ url: `${url.replace('http', 'ws')}/link` }),
    'users.lookupByEmail': (fields) => {
      const user = users.find(({ email }) => email === fields.email);
      return user ? { user: { id: user.id } } : 'users_not_found';
    },
    'conversations.open': (fields) => {
      const user = users.find(({ id }) => id === fields.users);
      return user ? { channel: { id: user.dm } } : 'user_not_found';
    },
    'conversations.history': inDm((user, { cursor = 0, limit = 100 }) => {
      const end = Number(cursor) + Number(limit);
      const has_more = end < user.messages.length;
      const messages = user.messages.toReversed().slice(Number(cursor), end);
      return { messages, has_more, response_metadata: { next_cursor: has_more ? String(end) : '' } };
    }),
    'chat.postMessage': inDm((user, fields) => {
      const message = Object.assign(new Message(), fields, { ts: nextTs() });
      return refusalOf(fields) ?? (user.messages.push(message) && { channel: user.dm, ts: message.ts });
    }),
    'chat.update': inDm((user, fields) => {
      const message = user.messages.find(({ ts }) => ts === fields.ts);
      if (!message) return 'message_not_found';
      return refusalOf(fields) ?? (Object.assign(message, fields, { edits: message.edits + 1 }) && {});
    }),
    'chat.postEphemeral': inDm((_, fields) => {
      const user = users.find(({ id }) => id === fields.user);
      return refusalOf(fields) ?? (user.whispers.push(fields.text) && { message_ts: nextTs() });
    }),
  };

  function answer(method, fields, authorization) {
    const token = method === 'apps.connections.open' ? APP_TOKEN : BOT_TOKEN;
    if (!methods[method]) return 'unknown_method';
    return authorization === `Bearer ${token}` ? methods[method](fields) : 'invalid_auth';
  }

  const http = createServer(async (request, response) => {
    const method = request.url.replace(/^\/api\//, '');
    const fields = Object.fromEntries(new URLSearchParams(await readText(request).catch(() => '')));
    if (fields.blocks) fields.blocks = JSON.parse(fields.blocks);
    const planned = faults.find((fault) => fault.method === method && fault.times > 0);
    if (planned) planned.times--;
    const fault = planned?.fault;
    const call = { method, fields, at: performance.now(), fault };
    slack.calls.push(call);
    if (fault === 429) return response.writeHead(429, { 'retry-after': planned.retryAfter }).end();
    if (fault === 500) return response.writeHead(500).end();
    const happens = [undefined, 'lost', 'hang'].includes(fault);
    const result = happens ? answer(method, fields, request.headers.authorization) : fault;
    if (fault === 'lost') return response.destroy();
    if (fault === 'hang') return;
    if (typeof result === 'string') call.error = result;
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify(call.error ? { ok: false, error: result } : { ok: true, ...result }));
  }).listen(0, '127.0.0.1');
  await once(http, 'listening');
  const url = `http://127.0.0.1:${http.address().port}`;

  const sockets = new WebSocketServer({ server: http }).on('connection', (socket) => {
    socket.on('message', (data) => acks.get(JSON.parse(data).envelope_id)?.());
    socket.send(JSON.stringify({ type: 'hello' }));
  });

  async function overSocket(type, payload) {
    const socket = await eventually(() =>
      [...sockets.clients].findLast(({ readyState }) => readyState === 1),
    );
    const envelope_id = randomUUID();
    await new Promise((resolve, reject) => {
      acks.set(envelope_id, resolve);
      setTimeout(() => reject(new Error('No ack came within three seconds.')), ACK_MS).unref();
      socket.send(JSON.stringify({ envelope_id, type, payload, accepts_response_payload: false }));
    });
  }

  async function overHttp(type, payload) {
    const json = JSON.stringify(payload);
    const { status } = await slack.request(
      type === 'interactive' ? new URLSearchParams({ payload: json }) : json,
    );
    if (status !== 200) throw new Error(`The server answered ${status}.`);
  }

  const send = mode === 'socket' ? overSocket : overHttp;

  const slack = {
    /** The settings that point a server here. */
    env: {
      SLACK_API_URL: `${url}/api/`,
      SLACK_BOT_TOKEN: BOT_TOKEN,
      ...(mode === 'socket' ? { SLACK_APP_TOKEN: APP_TOKEN } : { SLACK_SIGNING_SECRET: SIGNING_SECRET }),
    },
    serverUrl: undefined,
    /** Every Web API call: `{method, fields, at, fault, error}`. */
    calls: [],
    callsTo: (method) => slack.calls.filter((call) => call.method === method),
    sockets: sockets.clients,

    /** Someone in Slack. With no email given, theirs is one that nobody else has. */
    user(email = `${randomUUID()}@example.com`) {
      const number = String(users.length + 1).padStart(6, '0');
      const user = {
        id: `U${number}`,
        dm: `D${number}`,
        email,
        messages: [],
        /** The texts that were shown to them alone. */
        whispers: [],
        /** Waits for a message in their DM that says this. */
        message: (words = '') =>
          eventually(() => user.messages.find((message) => message.words.includes(words))),
        /** Clicks a button, given by its label or itself, or else the primary one. Resolves on the ack. */
        click(message, which) {
          const button = which?.action_id
            ? which
            : message.buttons.find(({ text, style }) => (which ? text.text === which : style === 'primary'));
          if (!button) throw new Error(`There is no such button among: ${message.labels}`);
          return send('interactive', {
            type: 'block_actions',
            team: { id: TEAM },
            user: { id: user.id, team_id: TEAM },
            channel: { id: message.channel },
            container: { type: 'message', channel_id: message.channel, message_ts: message.ts },
            actions: [{ ...button, action_ts: nextTs() }],
          });
        },
        /** Writes to the app in their DM. */
        say(text, fields = {}) {
          const event = {
            type: 'message',
            channel_type: 'im',
            channel: user.dm,
            user: user.id,
            text,
            ts: nextTs(),
          };
          return send('events_api', {
            type: 'event_callback',
            team_id: TEAM,
            event: { ...event, ...fields },
          });
        },
      };
      users.push(user);
      return user;
    },

    /**
     * Spoils the next calls of a method. 429, 500 and the name of a Slack error do nothing else.
     * With 'lost' and 'hang' the call takes effect, and its connection is cut or never answered.
     */
    fail: (method, fault, { times = 1, retryAfter = 1 } = {}) =>
      void faults.push({ method, fault, times, retryAfter }),
    mend: () => void faults.splice(0),

    /** A signed request to the server: a form, or JSON text. */
    request(body, { secret = SIGNING_SECRET, age = 0 } = {}) {
      const time = Math.floor(Date.now() / 1000) - age;
      const headers = {
        'content-type': typeof body === 'string' ? 'application/json' : 'application/x-www-form-urlencoded',
        'x-slack-request-timestamp': time,
        'x-slack-signature': `v0=${createHmac('sha256', secret).update(`v0:${time}:${body}`).digest('hex')}`,
      };
      const signal = AbortSignal.timeout(ACK_MS);
      return fetch(`${slack.serverUrl}/slack/events`, { method: 'POST', headers, body, signal });
    },

    async stop() {
      for (const socket of sockets.clients) socket.terminate();
      http.close().closeAllConnections();
      await once(http, 'close');
    },
  };
  return slack;
}

/** A server with its workers, joined to a stand-in. */
export async function startWithSlack(slack, env = {}, { worker = true } = {}) {
  const server = await startServer({ worker, env: { ...slack.env, LOG_LEVEL: 'silent', ...env } });
  slack.serverUrl = server.url;
  return {
    ...server,
    /** Waits until the workers have nothing left to do. */
    idle: () => eventually(async () => (await server.sql('select from outbox')).length === 0),
    /** A fresh workspace: its owner, their agent, and the Slack user who has their email. */
    async desk(user = slack.user(), email = user.email) {
      const owner = await server.workspace({ email });
      const agent = await owner.agent();
      /** Queues a task and parks it on a question. Returns the decision's ref. */
      const ask = async (fields = {}) =>
        (await agent.ask_decision({ task: await owner.queue('Pick a database'), ...QUESTION, ...fields }))
          .decision.ref;
      return { owner, agent, user, ask };
    },
  };
}

const QUESTION = {
  question: 'Which one?',
  options: [{ label: 'Postgres', consequence: 'One more service.' }, { label: 'SQLite' }],
  recommendation: 'Postgres',
  reasoning: 'It is there already.',
};

/** A stand-in and a server for all the tests of a file or suite. The invariants are checked after each. */
export function useSlack({ mode, env } = {}) {
  const slack = {};
  const server = {};
  beforeAll(async () => {
    const started = await startSlack({ mode });
    Object.assign(server, await startWithSlack(started, env));
    Object.assign(slack, started);
  });
  afterEach(async () => {
    slack.mend();
    await server.idle();
    expect(await server.breaches()).toEqual([]);
  });
  afterAll(() => server.stop().then(slack.stop));
  return { slack, server };
}
