// What Nightdesk calls out to, on loopback: Slack's Web API, a calendar feed and a webhook's receiver.

import { EventEmitter, once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export const CALENDAR = [
  'BEGIN:VCALENDAR',
  'VERSION:2.0',
  'BEGIN:VEVENT',
  'UID:stand-up',
  'SUMMARY:Stand-up',
  'DTSTART:20250106T093000Z',
  'DTEND:20250106T094500Z',
  'RRULE:FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR',
  'END:VEVENT',
  'END:VCALENDAR',
].join('\r\n');

export type Outside = Awaited<ReturnType<typeof startOutside>>;

/** `calls` emits each call's body under the last part of its path, such as chat.postMessage. */
export async function startOutside() {
  const calls = new EventEmitter();
  let count = 0;
  const server = createServer(async (request, response) => {
    calls.emit(request.url?.split('/').at(-1) ?? '', await text(request));
    if (request.url === '/calendar.ics') return response.end(CALENDAR);
    const slack = { team_id: 'T1', user_id: 'U0', bot_id: 'B0', user: { id: 'U1' }, channel: { id: 'D1' } };
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ ok: true, ...slack, ts: `1700000000.${++count}` }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    calls,
    env: {
      SLACK_API_URL: url,
      SLACK_BOT_TOKEN: 'xoxb-bench',
      SLACK_SIGNING_SECRET: 'bench',
      NIGHTDESK_ALLOW_PRIVATE_URLS: '1',
    },
    stop: () => server.close().closeAllConnections(),
  };
}
