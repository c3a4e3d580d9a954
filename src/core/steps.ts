// What the pipeline needs from features. app.ts hands it these, since core imports none.
import type { Caller } from './caller.ts';
import type { Context } from './context.ts';
import type { Refusal } from './errors.ts';
import type { Operation } from './operation.ts';

export interface Call {
  operation: Operation;
  /** The arguments as they came, and as they were read. */
  raw: unknown;
  input: Record<string, unknown>;
  key: string | undefined;
  dryRun: boolean;
  /** Gives a signal that the caller has hung up. */
  gone?: () => AbortSignal;
}

export interface Supervision {
  /** Before the transaction: the rate. */
  admit(caller: Caller, call: Call): Promise<void>;
  /** Inside the transaction of an agent's write, round its handler: the pause and the policies. */
  govern(ctx: Context, call: Call, handle: () => Promise<object>): Promise<object>;
  /** After each call by an agent, whatever became of it. */
  report(caller: Caller, tool: string, outcome: string, ms: number): void;
}

/** A refusal that must leave something behind. The call is rolled back, and `record` gets a transaction of its own. */
export class RefusalToRecord {
  /** What a dry run is told, since it records nothing. */
  readonly refusal: Refusal;
  readonly record: (ctx: Context) => Promise<Refusal>;

  constructor(refusal: Refusal, record: (ctx: Context) => Promise<Refusal>) {
    this.refusal = refusal;
    this.record = record;
  }
}
