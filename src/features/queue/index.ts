// How agents claim work and end it.

export { type Brief, briefView, readOnInBrief } from './brief.ts';
export { type BriefRow, readBrief } from './brief-query.ts';
export {
  anyReady,
  budgetSpent,
  countingNight,
  isResumable,
  stoppingCap,
  workTopics,
} from './budget-check.ts';
export { checkAssigned, hold } from './claim.ts';
export { releaseClaims } from './give-back.ts';
export { checkPlanned, proofArguments, proofFrom, unmetOf } from './proof.ts';
export { nameBranch } from './task-key.ts';
export { RECENT_THREAD, WHOLE_THREAD } from './thread.ts';
export { readWanted, wantedArguments } from './wanted.ts';
export { claimOf, outcome, wrapUp } from './wrap-up.ts';
