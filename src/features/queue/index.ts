import { askDecision } from './ask-decision.ts';
import { checkCriterion } from './check-criterion.ts';
import { checkNightBudget } from './check-night-budget.ts';
import { claimTask } from './claim-task.ts';
import { completeTask } from './complete-task.ts';
import { declineTask } from './decline-task.ts';
import { endRun } from './end-run.ts';
import { getDigest } from './get-digest.ts';
import { getTask } from './get-task.ts';
import { listMyTasks } from './list-my-tasks.ts';
import { nextTask } from './next-task.ts';
import { proposeCompletion } from './propose-completion.ts';
import { proposePlan } from './propose-plan.ts';
import { releaseTask } from './release-task.ts';
import { renderPlan } from './render-plan.ts';

export { abandonRuns } from './abandon-runs.ts';
export { endWorkOfEndedKeys } from './end-work-of-ended-keys.ts';
export { expireClaims } from './expire-claims.ts';
export { releaseClaims } from './give-back.ts';
export { anyReady, isResumable, workTopics } from './shift.ts';
export { nameBranch } from './task-key.ts';
export { getDigest, getTask, listMyTasks };

export const queueOperations = [
  getDigest,
  nextTask,
  claimTask,
  getTask,
  listMyTasks,
  checkCriterion,
  askDecision,
  proposePlan,
  renderPlan,
  completeTask,
  proposeCompletion,
  releaseTask,
  declineTask,
  checkNightBudget,
  endRun,
] as const;
