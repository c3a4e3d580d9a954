// What clients may know of the server: types only, all of them read off the operations.
import type { OPERATIONS } from './app.ts';
import type { ResultOf } from './core/operation.ts';

export type { NewCriterion, Proof } from '../db/shapes.ts';
export type { EventType } from './core/event-types.ts';

type AnyOperation = (typeof OPERATIONS)[number];

export type OperationName = AnyOperation['name'];

export type Result<Name extends OperationName> = ResultOf<Extract<AnyOperation, { name: Name }>>;

type Logged = Result<'get_activity'>['items'][number];

export type Change = Extract<Logged, { type: string }>;
export type LoggedCall = Extract<Logged, { tool: string }>;

type ArgumentName<Name extends OperationName> = keyof Parameters<
  Extract<AnyOperation, { name: Name }>['run']
>[1];

/** Names only: the server reads values loosely, and is the one to judge them. */
export type Input<Name extends OperationName> = {
  [Argument in ArgumentName<Name> | 'idempotency_key' | 'dry_run']?: unknown;
};
