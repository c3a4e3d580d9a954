import { sql } from 'kysely';
import { z } from 'zod';
import { compact, flag } from '../../core/compact.ts';
import { Refusal } from '../../core/errors.ts';
import { line } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { page, pageArguments } from '../../core/paging.ts';
import { refOf } from '../../core/refs.ts';
import { clip } from '../../core/text.ts';
import { seesPersonal, seesTask } from '../../core/visibility.ts';
import { type Entry, KINDS, kindWord } from './entries.ts';
import { allOf, wordsOf } from './words.ts';

interface Hit {
  id: number;
  kind: Entry['kind'];
  /** 1 when every word is in the title. */
  rank: number;
  total: number;
  task: number | null;
  title: string | null;
  status: string;
  archived: boolean;
  decision: number | null;
  text: string | null;
  by_agent: boolean;
}

function hitView(hit: Hit) {
  const task = hit.task === null ? null : refOf('task', hit.task);
  return compact({
    kind: hit.kind,
    ref: hit.decision === null ? task : refOf('decision', hit.decision),
    task: hit.decision === null ? null : task,
    title: hit.title,
    status: hit.status,
    archived: flag(hit.archived),
    text: hit.text && clip(hit.text, 200),
    by_agent: flag(hit.by_agent),
  });
}

export const search = operation({
  name: 'search',
  description: 'Find tasks, comments and past questions by their words. Do this before adding a task.',
  returns: 'a list of `{kind, ref, title, status, text}`: title matches first, then newest first',
  callers: 'anyone',
  toolset: 'every',
  effect: 'reads',
  input: { query: line(), kind: z.enum(KINDS).optional(), ...pageArguments },
  run(ctx, input) {
    const words = wordsOf(input.query);
    if (words.length === 0)
      throw new Refusal('validation', 'query has no letters or digits. Give a word to look for.');
    const wanted = input.kind ? `${allOf(words)} & ${kindWord(input.kind)}` : allOf(words);
    const matches = sql`
      select s.id, s.kind, s.subject_id, s.task_id,
        (ts_filter(s.words, '{a}') @@ ${allOf(words)}::tsquery)::integer as rank
      from search_entries s left join tasks t on t.id = s.task_id
      where s.words @@ ${wanted}::tsquery and case when s.task_id is null
        then exists (select from decisions d where d.id = s.subject_id and ${seesPersonal(ctx.caller, 'd')})
        else ${seesTask(ctx.caller, 't')} and t.deleted_at is null and t.status <> 'proposed' end`;

    return page(ctx, {
      of: ['search', input],
      count: ([first]) => first?.total ?? 0,
      rows: ([rank = 2, id = 0], limit) =>
        ctx.db.rows(sql<Hit>`
          with matches as materialized (${matches})
          select m.id, m.kind, m.rank, (select count(*) from matches) as total,
            t.number as task, t.title, coalesce(d.status, t.status) as status, t.archived_at is not null as archived,
            d.number as decision, left(coalesce(c.body, d.content->>'question'), 300) as text,
            (select kind = 'agent' from actors where id = coalesce(c.author_id, d.asked_by, t.created_by)) as by_agent
          from (
            select * from matches where (rank, id) < (${rank}::bigint, ${id}::bigint)
            order by rank desc, id desc limit ${limit}) m
          left join tasks t on t.id = m.task_id
          left join comments c on m.kind = 'comment' and c.id = m.subject_id
          left join decisions d on m.kind = 'decision' and d.id = m.subject_id
          order by m.rank desc, m.id desc`),
      position: (hit: Hit) => [hit.rank, hit.id],
      item: hitView,
    });
  },
});
