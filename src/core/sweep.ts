import type { RawBuilder } from 'kysely';
import type { Operation } from './operation.ts';

/** Something that the passing of time makes due. The sweeper calls the operation as the system. */
export interface Sweep {
  /** Selects the `workspace_id` of each row that is due. It runs often, so it needs an index. */
  due: RawBuilder<unknown>;
  operation: Operation;
}
