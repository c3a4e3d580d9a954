import { checkNightBudget } from './check-night-budget.ts';
import { endRun } from './end-run.ts';
import { getRun } from './get-run.ts';
import { getSpending } from './get-spending.ts';
import { listRuns } from './list-runs.ts';
import { raiseBudget } from './raise-budget.ts';
import { awaitWork } from './runners/await-work.ts';
import { checkIn } from './runners/check-in.ts';
import { forgetRunner } from './runners/forget-runner.ts';
import { interruptTask } from './runners/interrupt-task.ts';
import { keepClaim } from './runners/keep-claim.ts';
import { listEarlierTasks } from './runners/list-earlier-tasks.ts';
import { listEndedTasks } from './runners/list-ended-tasks.ts';
import { listRunners } from './runners/list-runners.ts';
import { reserveCost } from './runners/reserve-cost.ts';
import { setRepository } from './runners/set-repository.ts';
import { stopRun } from './runners/stop-run.ts';
import { startRun } from './start-run.ts';

export { abandonRuns } from './abandon-runs.ts';
export { getSpending } from './get-spending.ts';
export { raiseBudget } from './raise-budget.ts';

export const runOperations = [
  checkNightBudget,
  endRun,
  startRun,
  listRuns,
  getRun,
  getSpending,
  raiseBudget,
  checkIn,
  awaitWork,
  reserveCost,
  keepClaim,
  listEarlierTasks,
  listEndedTasks,
  interruptTask,
  stopRun,
  listRunners,
  forgetRunner,
  setRepository,
] as const;
