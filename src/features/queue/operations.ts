import { checkCriterion } from './check-criterion.ts';
import { claimTask } from './claim-task.ts';
import { completeTask } from './complete-task.ts';
import { declineTask } from './decline-task.ts';
import { getDigest } from './get-digest.ts';
import { listMyTasks } from './list-my-tasks.ts';
import { nextTask } from './next-task.ts';
import { releaseTask } from './release-task.ts';

export { endWorkOfEndedKeys } from './end-work-of-ended-keys.ts';
export { expireClaims } from './expire-claims.ts';
export { getDigest } from './get-digest.ts';
export { listMyTasks } from './list-my-tasks.ts';

export const queueOperations = [
  getDigest,
  nextTask,
  claimTask,
  listMyTasks,
  checkCriterion,
  completeTask,
  releaseTask,
  declineTask,
] as const;
