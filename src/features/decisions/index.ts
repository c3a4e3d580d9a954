// Questions, plans, reviews, permissions and proposals.

export {
  checkRoomToAsk,
  closeDecision,
  closeDecisionsOf,
  type Decision,
  decisionRef,
  indexDecision,
  lockAsking,
  lockDecisions,
  mayDecide,
  openDecision,
  openDecisionsOf,
  redirectDecision,
  reopenDecision,
  visibleDecisions,
} from './decision.ts';
export { inboxRows } from './inbox.ts';
export { restoreDecisionsOf } from './restore.ts';
export { standingAnswers } from './standing-answers.ts';
export {
  DECISION_VIEW,
  type DecisionRow,
  type DecisionView,
  decisionStatus,
  decisionView,
  findDecision,
  outcomeView,
} from './view.ts';
