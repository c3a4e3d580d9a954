import { sql } from 'kysely';
import { note, uuid } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { lockStandingAnswer, standingAnswerView } from './standing-answers.ts';

export const updateStandingAnswer = operation({
  name: 'update_standing_answer',
  description: 'Reword a standing answer, or its question. You become its author.',
  returns: '{standing_answer}',
  callers: 'people',
  effect: 'replaces',
  input: { id: uuid(), question: note().optional(), answer: note().optional() },
  async run(ctx, input) {
    const old = await lockStandingAnswer(ctx, input.id);
    const { question = old.question, answer = old.answer } = input;
    ctx.db.send(
      sql`update standing_answers set question = ${question}, answer = ${answer}, person_id = ${ctx.caller.personId},
        updated_at = now() where id = ${old.id}`,
    );
    ctx.record({ type: 'standing_answer.updated', before: standingAnswerView(old) });
    return { standing_answer: standingAnswerView({ ...old, question, answer, by: ctx.caller.name }) };
  },
});
