import { decide } from './decide.ts';
import { decideMany } from './decide-many.ts';
import { deleteStandingAnswer } from './delete-standing-answer.ts';
import { getDecision } from './get-decision.ts';
import { inboxRows } from './inbox.ts';
import { listDecisions } from './list-decisions.ts';
import { listOpenDecisions } from './list-open-decisions.ts';
import { listStandingAnswers } from './list-standing-answers.ts';
import { updateStandingAnswer } from './update-standing-answer.ts';
import { withdrawDecision } from './withdraw-decision.ts';

export { optionNamed } from './choices.ts';
export * from './decision.ts';
export { mayDecide } from './decision.ts';
export { expireDecisions } from './expire-decisions.ts';
export { restoreDecisionsOf } from './restore.ts';
export { similarAnswers } from './similar.ts';
export { standingAnswers } from './standing-answers.ts';
export * from './view.ts';
export { decide, inboxRows, listDecisions, listOpenDecisions };

export const decisionOperations = [
  listOpenDecisions,
  getDecision,
  withdrawDecision,
  listDecisions,
  decide,
  decideMany,
  listStandingAnswers,
  updateStandingAnswer,
  deleteStandingAnswer,
] as const;
