import type { Decision } from '../../api/types.ts';

export interface Choice {
  choice: string;
  label: string;
  consequence?: string;
  /** What Enter takes, and what answering several at once takes. */
  suggested?: boolean;
  /** What must be given with it. */
  needs?: 'note' | 'task';
}

/** A decision's choices, in the order of their number keys. */
export function choicesOf(decision: Decision): Choice[] {
  switch (decision.kind) {
    case 'question':
      return (
        decision.options?.map(({ id, ...option }) => ({
          choice: id,
          ...option,
          suggested: id === decision.recommended,
        })) ?? [{ choice: 'recommended', label: decision.recommendation, suggested: true }]
      );
    case 'plan':
      return [
        { choice: 'approve', label: 'Approve', suggested: true },
        { choice: 'revise', label: 'Revise', needs: 'note' },
      ];
    case 'completion':
      return [
        { choice: 'accept', label: decision.unmet ? 'Accept anyway' : 'Accept', suggested: !decision.unmet },
        { choice: 'send_back', label: 'Send back', needs: 'note' },
      ];
    case 'permission':
      return [
        { choice: 'allow', label: decision.why ? 'Allow' : 'Allow once' },
        { choice: 'deny', label: 'Deny' },
      ];
    case 'proposal':
      return [
        { choice: 'accept', label: 'Accept', suggested: true },
        { choice: 'reject', label: 'Reject' },
        { choice: 'merge', label: 'Merge', needs: 'task' },
      ];
  }
}

export const suggestionOf = (decision: Decision) => choicesOf(decision).find(({ suggested }) => suggested);

export function headlineOf(decision: Decision): string {
  if (decision.kind === 'question') return decision.question;
  if (decision.kind !== 'permission') return decision.task_title ?? '';
  return decision.why
    ? 'A key was stopped for going too fast'
    : `May ${decision.asked_by} call ${decision.tool}?`;
}
