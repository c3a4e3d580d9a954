import { type Logger, pino } from 'pino';
import pretty from 'pino-pretty';

export type Log = Logger;

// Libraries hang requests, rows and tokens on their errors, so only these fields are logged.
function bareError(error: Error & { code?: unknown }) {
  return { type: error.name, message: error.message, code: error.code, stack: error.stack };
}

/** JSON lines on standard error, or readable lines when that is a terminal. */
export function createLog(level: string): Log {
  const stream = process.stderr.isTTY
    ? pretty({ destination: 2, sync: true, ignore: 'pid,hostname', translateTime: 'SYS:HH:MM:ss' })
    : pino.destination({ dest: 2, sync: true });
  return pino({ level, serializers: { err: bareError } }, stream);
}
