import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { clip } from '../../core/text.ts';
import { anyOf, entriesMatching, NOW, ofKind, wordsOf } from '../tasks/index.ts';
import { decisionRef, visibleDecisions } from './decision.ts';

const CANDIDATES = 200;
const LEAST_OVERLAP = 0.4;

const COMMON = new Set(
  'a an and are as at be by can do does for from how i if in is it of on or our shall should that the this to use we what when which with would you'.split(
    ' ',
  ),
);

const keywords = (text: string) => wordsOf(text.slice(0, 1000)).filter((word) => !COMMON.has(word));

/** Earlier answers to questions with much the same words, so that the agent can withdraw its own. */
export async function similarAnswers(ctx: Context, question: string) {
  const words = keywords(question);
  if (words.length === 0) return [];
  const longest = words.toSorted((a, b) => b.length - a.length).slice(0, 8);
  const earlier = await ctx.db.rows(sql<{
    number: number;
    question: string;
    label: string | null;
    note: string | null;
  }>`
    select d.number, left(d.content->>'question', 1000) as question, d.label, d.note
    from ${visibleDecisions(ctx)} and d.status = 'answered' and d.id = any(array(
      select subject_id from ${entriesMatching(ctx.caller, ofKind('decision', anyOf(longest)), NOW)} m
      limit ${sql.lit(CANDIDATES)}))`);
  const wanted = new Set(words);
  const overlap = (other: string[]) =>
    (2 * other.filter((word) => wanted.has(word)).length) / (other.length + words.length);
  return earlier
    .map((row) => ({ ...row, score: overlap(keywords(row.question)) }))
    .filter(({ score }) => score >= LEAST_OVERLAP)
    .sort((a, b) => b.score - a.score || b.number - a.number)
    .slice(0, 3)
    .map((row) => ({
      ref: decisionRef(row),
      question: clip(row.question, 300),
      answer: clip([row.label, row.note].filter(Boolean).join('. '), 500),
    }));
}
