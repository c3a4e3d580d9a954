import { getRun } from './get-run.ts';
import { getSpending } from './get-spending.ts';
import { listRuns } from './list-runs.ts';
import { raiseBudget } from './raise-budget.ts';
import { startRun } from './start-run.ts';

export {
  type Budget,
  type Cap,
  capsOf,
  countedTonight,
  databaseNow,
  isCapped,
  readBudget,
} from './budget.ts';
export { inNightHours, nightOf, type Person } from './night.ts';
export { closeRun, nightReport } from './report.ts';
export { currentRun, currentRunId, lockRunsToEnd, RUN, type Run } from './run.ts';
export { reportTotals, tally, totalsArguments } from './tallies.ts';

export { getSpending, raiseBudget };

export const runOperations = [startRun, listRuns, getRun, getSpending, raiseBudget] as const;
