// Tells the errors that pass by themselves from the faults of a statement, and names their causes.
import pg from 'pg';
import { NoAnswer } from './watched-client.ts';

/** Postgres cannot do the work now. The message names the cause and no address, so anyone may be shown it. */
export class DatabaseDown extends Error {}

export const sqlStateOf = (error: unknown) => (error instanceof pg.DatabaseError ? error.code : undefined);

export const DISK_FULL = "The database's disk is full.";
export const READ_ONLY = 'The database is read-only.';

/** By SQLSTATE. After these the connection is still good. */
const REFUSALS: Record<string, string> = {
  '25006': READ_ONLY,
  '53100': DISK_FULL,
  '53200': 'The database is out of memory.',
  '55P03': 'Another change held what this call needs for too long, and nothing was changed.',
  '57014': 'The database took too long over this call, and nothing was changed.',
};

/** By SQLSTATE, or by the system's code. */
const DISCONNECTIONS: Record<string, string> = {
  '28000': 'it refuses the account',
  '28P01': 'it refuses the password',
  '3D000': 'it has no database of that name',
  '53300': 'it has too many connections',
  '57P01': 'it is shutting down',
  '57P03': 'it is starting or shutting down',
  ECONNREFUSED: 'nothing listens at its address',
  ENOENT: 'its socket is missing',
  ENOTFOUND: 'its host name is unknown',
};

/** Connection faults, exhausted resources and shutdowns, by SQLSTATE class. */
export const endsConnection = (error: unknown) =>
  /^(08|53|57P|25P03)/.test(sqlStateOf(error) ?? '') && !refusalOf(error);

/** The cause, if Postgres refused a statement that it may take later. */
export const refusalOf = (error: unknown) => REFUSALS[sqlStateOf(error) ?? ''];

/** The cause of a connection that failed or could not be made. */
export function disconnectionOf(error: NodeJS.ErrnoException): string {
  const why = error instanceof NoAnswer ? error.message : DISCONNECTIONS[error.code ?? ''];
  return refusalOf(error) ?? `The database is out of reach: ${why ?? 'the connection failed'}.`;
}
