import type { EventEmitter } from 'node:events';
import { type DestinationStream, type Logger, pino } from 'pino';
import pretty from 'pino-pretty';

export type Log = Logger;

// Libraries hang requests, rows and tokens on their errors, so only these fields are logged.
function bareError(error: Error & { code?: unknown }) {
  return { type: error.name, message: error.message, code: error.code, stack: error.stack };
}

/** JSON lines on standard error, or readable lines when that is a terminal. */
export function createLog(level: string): Log {
  const stream: DestinationStream & EventEmitter = process.stderr.isTTY
    ? pretty({ destination: 2, sync: true, ignore: 'pid,hostname', translateTime: 'SYS:HH:MM:ss' })
    : pino.destination({ dest: 2, sync: true });
  // A log on a full disk must not end the process. What was not written goes out with the next line that is.
  stream.on('error', () => {});
  return pino({ level, serializers: { err: bareError } }, stream);
}
