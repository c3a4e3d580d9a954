import { gistOf } from '../../../../core/decision-kinds.ts';
import type { Decision } from '../../api/types.ts';

export type Choice = NonNullable<Decision['choices']>[number];

/** A button says what is unusual about its choice. */
export function labelOf(decision: Decision, { id, label }: Choice): string {
  if (decision.kind === 'completion' && id === 'accept' && decision.unmet) return 'Accept anyway';
  return decision.kind === 'permission' && id === 'allow' && !decision.why ? 'Allow once' : label;
}

/** What Enter takes, and what answering several at once takes. */
export const suggestionOf = ({ choices }: Decision) =>
  choices?.find(({ suggested, forbidden }) => suggested && !forbidden);

export function headlineOf(decision: Decision): string {
  if (decision.kind === 'question') return decision.question;
  if (decision.kind !== 'permission') return decision.task_title ?? gistOf(decision);
  return decision.why
    ? 'A key was stopped for going too fast'
    : `May ${decision.asked_by} call ${decision.tool}?`;
}
