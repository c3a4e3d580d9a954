import type { Supervision } from '../../core/steps.ts';
import type { Database } from '../../platform/postgres/database.ts';
import type { CallLog } from './call-log.ts';
import { govern } from './govern.ts';
import { checkRate, isLimited } from './rate.ts';

/** The pipeline's steps for agents. */
export function supervision(database: Database, calls: CallLog): Supervision {
  return {
    async admit(caller, { operation, input }) {
      // Whoever reads the call log sees this process's latest calls in it.
      if (input.calls) await calls.flush();
      if (isLimited(caller))
        await database.session((db) => checkRate(db, caller, operation.effect !== 'reads'));
    },
    govern,
    report: (caller, tool, outcome, ms) => calls.add(caller, tool, outcome, ms),
  };
}
