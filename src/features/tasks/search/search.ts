import { sql } from 'kysely';
import { z } from 'zod';
import type { Caller } from '../../../core/caller.ts';
import { compact, flag } from '../../../core/compact.ts';
import { line } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { countOf, page, pageArguments } from '../../../core/paging.ts';
import { mayUse } from '../../../core/permit.ts';
import { refOf } from '../../../core/refs.ts';
import { clip } from '../../../core/text.ts';
import { seesPersonal, seesTask } from '../../../core/visibility.ts';
import { type Entry, KINDS, ofKind, titleWord } from './entries.ts';
import { entriesMatching, NOW } from './partitions.ts';
import { allOf, queryWords } from './words.ts';

/** Fewer than in other lists: each match must be fetched to see whether the caller may know of it. */
const MOST_COUNTED = 1000;

interface Hit {
  id: number;
  kind: Entry['kind'];
  /** 1 when every word is in the title. */
  rank: number;
  task: number | null;
  title: string | null;
  status: string | null;
  archived: boolean;
  decision: number | null;
  text: string | null;
  by_agent: boolean;
  note: string | null;
  day: string | null;
}

/** Whether the caller may see match `m`. */
const visible = (caller: Caller) => sql`case when m.kind = 'note'
  then (select ${sql.lit(mayUse(caller, 'day'))} and person_id = ${caller.personId} from notes where number = m.subject_id)
  when m.task_id is null
  then (select ${seesPersonal(caller, 'd')} from decisions d where d.id = m.subject_id)
  else (select ${seesTask(caller, 't')} and t.deleted_at is null and t.status <> 'proposed' from tasks t where t.id = m.task_id) end`;

function hitView(hit: Hit) {
  const task = hit.task === null ? null : refOf('task', hit.task);
  return compact({
    kind: hit.kind,
    ref: hit.decision === null ? task : refOf('decision', hit.decision),
    task: hit.decision === null ? null : task,
    id: hit.note,
    date: hit.day,
    title: hit.title,
    status: hit.status,
    archived: flag(hit.archived),
    text: hit.text && clip(hit.text, 200),
    by_agent: flag(hit.by_agent),
  });
}

export const search = operation({
  name: 'search',
  description: 'Find tasks, comments, notes and past questions by their words. Do this before adding a task.',
  returns: 'a list of `{kind, ref, title, status, text}`: title matches first, then newest first',
  callers: 'anyone',
  toolset: 'every',
  forTaskKeys: true,
  effect: 'reads',
  input: { query: line(), kind: z.enum(KINDS).optional(), ...pageArguments },
  run(ctx, input) {
    const words = queryWords(input.query);
    const narrowed = (query: string) => (input.kind ? ofKind(input.kind, query) : query);
    const anywhere = narrowed(allOf(words));
    const inTitle = allOf(words.map(titleWord));
    const seen = (query: string, before?: number) =>
      sql`${entriesMatching(ctx.caller, query, before)} m where ${visible(ctx.caller)}`;
    const newest = (rank: number, query: string, [afterRank = 2, afterId]: number[]) =>
      sql`select m.*, ${sql.lit(rank)} as rank from ${seen(query, rank === afterRank ? afterId : NOW)} and ${rank <= afterRank}`;

    return page(ctx, {
      of: ['search', input],
      count: countOf(seen(anywhere), MOST_COUNTED),
      mostCounted: MOST_COUNTED,
      rows: (after, limit) =>
        ctx.db.rows(sql<Hit>`
          select m.id, m.kind, m.rank, t.number as task, t.title, coalesce(d.status, t.status) as status,
            t.archived_at is not null as archived, d.number as decision,
            left(coalesce(c.body, d.content->>'question', n.text), 300) as text, case when not n.is_page then n.id end as note, n.day,
            (select kind = 'agent' from actors where id = coalesce(c.author_id, d.asked_by, t.created_by, n.created_by))
              or (m.kind = 'task' and t.from_plan) as by_agent
          from (
            ${newest(1, narrowed(inTitle), after)} union all ${newest(0, `${anywhere} & !(${inTitle})`, after)}
            limit ${limit}) m
          left join tasks t on t.id = m.task_id
          left join comments c on m.kind = 'comment' and c.id = m.subject_id
          left join decisions d on m.kind = 'decision' and d.id = m.subject_id
          left join notes n on m.kind = 'note' and n.number = m.subject_id
          order by m.rank desc, m.id desc`),
      position: (hit) => [hit.rank, hit.id],
      item: hitView,
    });
  },
});
