import { awaitWork } from './await-work.ts';
import { checkIn } from './check-in.ts';
import { forgetRunner } from './forget-runner.ts';
import { interruptTask } from './interrupt-task.ts';
import { keepClaim } from './keep-claim.ts';
import { listEarlierTasks } from './list-earlier-tasks.ts';
import { listEndedTasks } from './list-ended-tasks.ts';
import { listRunners } from './list-runners.ts';
import { reserveCost } from './reserve-cost.ts';
import { setRepository } from './set-repository.ts';
import { stopRun } from './stop-run.ts';

export { missedNights } from './runner.ts';

export const runnerOperations = [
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
