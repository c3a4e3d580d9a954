import { type RawBuilder, sql } from 'kysely';
import type { TaskStatus } from '../../../db/shapes.ts';
import type { Context } from '../../core/context.ts';
import { findProject } from '../projects/index.ts';

export type Condition = RawBuilder<unknown>;

export const allOf = (conditions: (Condition | false | undefined)[]) =>
  sql.join([sql`true`, ...conditions.filter(Boolean)], sql` and `);

export const LISTED = sql.raw('t.deleted_at is null and t.archived_at is null');

/** Without `statuses`, all but proposals, which wait in the inbox. */
export const hasStatus = (statuses: TaskStatus[] | undefined): Condition =>
  statuses ? sql`t.status = any(${statuses})` : sql`t.status <> 'proposed'`;

/** Has every one of the labels, in any case. */
export const hasLabels = (labels: string[]): Condition => sql`
  t.labels <> '{}' and string_to_array(lower(array_to_string(t.labels, E'\n')), E'\n')
    @> string_to_array(lower(${labels.join('\n')}), E'\n')`;

export async function inProject(ctx: Context, name: string): Promise<Condition> {
  return sql`t.project_id = ${(await findProject(ctx, name)).id}`;
}

export const IS_OVERDUE = sql.raw('(t.due_at < now() and t.closed_at is null)');
