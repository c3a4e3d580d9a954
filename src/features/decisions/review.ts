// An open review shows its task's criteria and steps as they are now. Its answer fixes them.
import { sql } from 'kysely';
import type { DecisionContents } from '../../../db/shapes.ts';
import { compact } from '../../core/compact.ts';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { clip } from '../../core/text.ts';
import { type Checklist, criterionView, OPEN_STEPS, unmetIn } from '../tasks/index.ts';
import { type Decision, decisionRef } from './decision.ts';

type Completion = DecisionContents['completion'];

/** The checklist of task `t`. */
export const CHECKLIST = sql<Checklist>`json_build_object('criteria', t.criteria, 'steps', ${OPEN_STEPS})`;

export function withChecklist({ unmet: _, ...handedIn }: Completion, checklist: Checklist): Completion {
  const criteria = checklist.criteria.map(criterionView);
  return compact({ unmet: unmetIn(checklist, handedIn.checks), ...handedIn, criteria });
}

/**
 * Stores what a locked review is answered on. To `accept` it, the person must have seen all that is unmet:
 * as many as `seen`, or if they give no number, what was unmet when the work was handed in.
 */
export async function fixReview(
  { db }: Context,
  decision: Decision & { kind: 'completion' },
  { accept, seen }: { accept: boolean; seen?: number },
): Promise<void> {
  const { checklist } = await db.row(
    sql<{
      checklist: Checklist;
    }>`select ${CHECKLIST} as checklist from tasks t where t.id = ${decision.task_id}`,
  );
  const content = withChecklist(decision.content, checklist);
  const { unmet = [] } = content;
  const news = unmet.filter((fault) => !decision.content.unmet?.includes(fault));
  if (accept && (seen === undefined ? news.length > 0 : unmet.length > seen)) {
    throw new Refusal(
      'precondition_failed',
      `The task of ${decisionRef(decision)} has changed in review. ${clip((news.length > 0 ? news : unmet).join('. '), 500)}. Look at it again; to accept it anyway, give unmet: ${unmet.length}.`,
      { unmet: unmet.length },
    );
  }
  decision.content = content;
  db.send(sql`update decisions set content = ${JSON.stringify(content)} where id = ${decision.id}`);
}
