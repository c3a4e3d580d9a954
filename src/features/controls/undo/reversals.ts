import type { Reversals } from '../../../core/reversals.ts';
import { goalReversals, noteReversals, ritualReversals } from '../../planner/index.ts';

/** All that can be undone besides changes to tasks and their decisions. */
export const REVERSALS: Reversals = { ...goalReversals, ...noteReversals, ...ritualReversals };
