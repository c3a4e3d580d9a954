import { type RawBuilder, sql } from 'kysely';
import type { Fields, Via } from '../../../db/shapes.ts';
import { compact, flag } from '../../core/compact.ts';
import { instant } from '../../core/local-time.ts';
import { refOf } from '../../core/refs.ts';

export interface ThreadRow {
  type: string;
  at: string;
  by: string;
  by_agent: boolean;
  via: Via | null;
  body: string | null;
  decision: number | null;
  data: Fields | null;
}

/** Task `t`'s newest `limit` comments and newest `limit` changes, in order. Changes never crowd out comments. */
const threadOf = (limit: RawBuilder<unknown>, skipped: RawBuilder<unknown>) => sql`(
  select json_agg(json_build_object('type', x.type, 'at', x.at, 'by', coalesce(x.author_name, a.name),
    'by_agent', a.kind = 'agent', 'via', x.via, 'body', x.body, 'data', x.data,
    'decision', (select number from decisions where id = x.decision_id)) order by x.at, x.id)
  from (
    (select 'comment' as type, id, created_at as at, author_id as actor_id, author_name, body,
      null as via, null::jsonb as data, null::bigint as decision_id
    from comments where task_id = t.id order by id desc limit ${limit})
    union all
    (select type, id, at, actor_id, null, null, via, data, decision_id
    from events where task_id = t.id and type not in (${skipped}) order by id desc limit ${limit})
  ) x join actors a on a.id = x.actor_id)`;

/** The newest part, without what the rest of a brief already tells. */
export const RECENT_THREAD = threadOf(
  sql`8`,
  sql`'task.commented', 'task.created', 'task.claimed', 'task.checked', 'task.parked', 'task.resumed'`,
);

export const WHOLE_THREAD = threadOf(sql`all`, sql`'task.commented'`);

export const threadView = ({ type, at, by, by_agent, via, body, decision, data }: ThreadRow) =>
  compact({
    type,
    by,
    by_agent: flag(by_agent),
    via,
    at: instant(at),
    body,
    decision: decision === null ? null : refOf('decision', decision),
    data,
  });
