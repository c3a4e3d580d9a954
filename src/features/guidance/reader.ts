import type { Operation } from '../../core/operation.ts';
import type { Resolved } from '../../core/pipelined.ts';

/** Calls an operation as whoever asked for the prompt or resource, so both obey that key's scope. */
export type Read = <Result extends object>(
  operation: Operation<string, never, Result>,
  input?: object,
) => Promise<Resolved<Result>>;
