// Runs, the night budget and runners.
export {
  type Budget,
  type Cap,
  countedTonight,
  databaseNow,
  isCapped,
  readBudget,
  sparesCounted,
  stopsAll,
} from './budget.ts';
export { inNightHours, nightOf, type Person } from './night.ts';
export { closeRun, nightReport } from './report.ts';
export { currentRun, currentRunId, lockRunsToEnd, RUN, type Run } from './run.ts';
export { missedNights } from './runners/runner.ts';
export { tally } from './tallies.ts';
