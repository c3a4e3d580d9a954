// What a greedy workspace sends, for the tests, the fault night and the benchmark.
import { request } from 'node:http';

/** Sends `body` as all but the last byte of a request, and returns the request. */
export function halfSend(url: string, key: string, operation: string, body: Buffer) {
  const headers = { authorization: `Bearer ${key}`, 'content-length': body.length + 1 };
  const sending = request(`${url}/api/v1/${operation}`, { method: 'POST', headers, agent: false });
  sending.on('error', () => {}).write(body);
  return sending;
}

/** The start of a JSON object with one long text. */
export const openBody = (bytes: number) => Buffer.alloc(bytes, 'a').fill('{"title":"', 0, 10);

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index).join();

/** A few hundred bytes that ask for every minute of every year. */
export const EVERY_MINUTE = [
  'BEGIN:VCALENDAR',
  'VERSION:2.0',
  'BEGIN:VEVENT',
  'SUMMARY:Always',
  'DTSTART:20250106T090000Z',
  `RRULE:FREQ=YEARLY;BYDAY=MO,TU,WE,TH,FR,SA,SU;BYHOUR=${upTo(24)};BYMINUTE=${upTo(60)}`,
  'END:VEVENT',
  'END:VCALENDAR',
].join('\r\n');
