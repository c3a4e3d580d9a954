import { askDecision } from './ask-decision.ts';
import { decide } from './decide.ts';
import { decideMany } from './decide-many.ts';
import { deleteStandingAnswer } from './delete-standing-answer.ts';
import { getDecision } from './get-decision.ts';
import { listDecisions } from './list-decisions.ts';
import { listOpenDecisions } from './list-open-decisions.ts';
import { listStandingAnswers } from './list-standing-answers.ts';
import { proposeCompletion } from './propose-completion.ts';
import { proposePlan } from './propose-plan.ts';
import { renderPlan } from './render-plan.ts';
import { updateStandingAnswer } from './update-standing-answer.ts';
import { withdrawDecision } from './withdraw-decision.ts';

export { decide } from './decide.ts';
export { expireDecisions } from './expire-decisions.ts';
export { listDecisions } from './list-decisions.ts';
export { listOpenDecisions } from './list-open-decisions.ts';

export const decisionOperations = [
  askDecision,
  proposePlan,
  renderPlan,
  proposeCompletion,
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
