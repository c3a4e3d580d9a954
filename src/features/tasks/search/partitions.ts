// In the word index, each word is prefixed with its partition: its workspace, and a range of entry ids. So a search
// can read the newest entries first, and stop early. The SQL functions `shelved` and `shelf_mark` add the prefix.
import { sql } from 'kysely';
import type { Caller } from '../../../core/caller.ts';

const PARTITION_SIZE = sql.lit(32_768);

/** An id above every entry's. */
export const NOW = Number.MAX_SAFE_INTEGER;

/**
 * A subquery of the workspace's entries that match a query from words.ts. It reads no more partitions than its reader needs.
 * With `before`, it has the entries with lower ids, newest first.
 */
export function entriesMatching({ workspaceId }: Caller, query: string, before?: number) {
  const newest = before === undefined ? sql`` : sql`and id + 0 < ${before}::bigint order by id + 0 desc`;
  return sql`(
    select entry.*
    from generate_series((select least(coalesce(max(id), 0), ${before ?? null}::bigint) from search_entries) / ${PARTITION_SIZE}, 0, -1) part,
      lateral (
        select id, kind, subject_id, task_id from search_entries
        where shelved(words, workspace_id, id) @@ format(${query}::text, shelf_mark(${workspaceId}, part))::tsquery
          and workspace_id = ${workspaceId} and id / ${PARTITION_SIZE} = part ${newest} offset 0) entry
    offset 0)`;
}
