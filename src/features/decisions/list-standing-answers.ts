import { sql } from 'kysely';
import { operation } from '../../core/operation.ts';
import { countOf, page, pageArguments } from '../../core/paging.ts';
import {
  STANDING_ANSWER,
  type StandingAnswer,
  standingAnswers,
  standingAnswerView,
} from './standing-answers.ts';

export const listStandingAnswers = operation({
  name: 'list_standing_answers',
  description: 'List the remembered answers that briefs carry, oldest first.',
  returns: 'a list of `{id, question, answer, project, by}`',
  callers: 'people',
  effect: 'reads',
  input: pageArguments,
  run(ctx, input) {
    const answers = standingAnswers(ctx.caller);
    return page(ctx, {
      of: ['standing answers', input],
      count: countOf(answers),
      rows: ([after = 0], limit) =>
        ctx.db.rows(
          sql<StandingAnswer>`select ${STANDING_ANSWER} from ${answers} and s.number > ${after} order by s.number limit ${limit}`,
        ),
      position: ({ number }) => [number],
      item: standingAnswerView,
    });
  },
});
