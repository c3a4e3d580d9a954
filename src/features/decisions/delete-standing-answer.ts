import { sql } from 'kysely';
import { uuid } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { lockStandingAnswer, standingAnswerView } from './standing-answers.ts';

export const deleteStandingAnswer = operation({
  name: 'delete_standing_answer',
  description: 'Drop a standing answer from later briefs.',
  returns: '{deleted}',
  callers: 'people',
  effect: 'replaces',
  input: { id: uuid() },
  async run(ctx, input) {
    const deleted = standingAnswerView(await lockStandingAnswer(ctx, input.id));
    ctx.db.send(sql`delete from standing_answers where id = ${deleted.id}`);
    ctx.record({ type: 'standing_answer.deleted', before: deleted });
    return { deleted };
  },
});
