// What clients may know of the server: types only, all of them read off the operations.
import type { OPERATIONS } from './app.ts';
import type { ResultOf } from './core/operation.ts';

export type { Criterion, Proof } from '../db/shapes.ts';

type AnyOperation = (typeof OPERATIONS)[number];

export type OperationName = AnyOperation['name'];

export type Result<Name extends OperationName> = ResultOf<Extract<AnyOperation, { name: Name }>>;
