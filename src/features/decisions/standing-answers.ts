import { sql } from 'kysely';
import type { Caller } from '../../core/caller.ts';
import { compact } from '../../core/compact.ts';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { seesStandingAnswer } from '../../core/visibility.ts';
import { nameOf } from '../people/index.ts';
import type { Answer, Decision } from './decision.ts';

export interface StandingAnswer {
  id: string;
  number: number;
  question: string;
  answer: string;
  project: string | null;
  person_id: number;
  by: string;
}

export const STANDING_ANSWER = sql`s.id, s.number, s.question, s.answer, s.person_id, ${nameOf('s.person_id')} as by,
  (select title from projects where id = s.project_id) as project`;

/** A FROM clause with its WHERE: the standing answers `s` that the caller may see. */
export const standingAnswers = (caller: Caller) =>
  sql`standing_answers s where ${seesStandingAnswer(caller, 's')}`;

export const standingAnswerView = ({ id, question, answer, project, by }: StandingAnswer) =>
  compact({ id, question, answer, project, by });

/** Keeps an answer for the task's project, or with none for the caller's own agents. It replaces one to the same question. */
export function remember(
  ctx: Context,
  decision: Decision,
  projectId: string | null,
  { label, note }: Answer,
): void {
  const { db, caller } = ctx;
  if (decision.kind !== 'question') {
    throw new Refusal('validation', 'Only the answer to a question can be remembered. Leave remember out.');
  }
  const { question } = decision.content;
  db.send(sql`
    delete from ${standingAnswers(caller)} and s.person_id = ${caller.personId}
      and s.project_id is not distinct from ${projectId} and s.question = ${question}`);
  db.send(sql`
    insert into standing_answers (workspace_id, project_id, question, answer, person_id)
    values (${caller.workspaceId}, ${projectId}, ${question}, ${[label, note].filter(Boolean).join('\n\n')}, ${caller.personId})`);
  ctx.record({ type: 'standing_answer.created', decision_id: decision.id, task_id: decision.task_id });
}

/** Locks a standing answer for its author, or for an owner of the workspace. */
export async function lockStandingAnswer({ db, caller }: Context, id: string): Promise<StandingAnswer> {
  const [found] = await db.rows(
    sql<StandingAnswer>`select ${STANDING_ANSWER} from ${standingAnswers(caller)} and s.id = ${id} for update of s`,
  );
  if (!found) throw new Refusal('not_found', `There is no standing answer ${id}. See list_standing_answers.`);
  if (found.person_id === caller.personId || caller.role === 'owner') return found;
  throw new Refusal(
    'forbidden',
    `That answer is ${found.by}'s. Ask them, or an owner of the workspace, to change it.`,
  );
}
