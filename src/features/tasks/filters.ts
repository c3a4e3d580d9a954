import { type RawBuilder, sql } from 'kysely';
import type { TaskStatus } from '../../../db/shapes.ts';
import type { Context } from '../../core/context.ts';
import { findProject } from '../projects/index.ts';
import { isClosed } from './task.ts';

export type Condition = RawBuilder<unknown>;

export const allOf = (conditions: (Condition | false | undefined)[]) =>
  sql.join([sql`true`, ...conditions.filter(Boolean)], sql` and `);

export const LISTED = sql.raw('t.deleted_at is null and t.archived_at is null');

/** Without `statuses`, all but proposals, which wait in the inbox. */
export function hasStatus(statuses: TaskStatus[] | undefined): Condition {
  if (!statuses) return sql`t.status <> 'proposed'`;
  // Spelt so that the indexes of one status, and of open tasks, can be used.
  const which = statuses.length === 1 ? sql`t.status = ${statuses[0]}` : sql`t.status = any(${statuses})`;
  return statuses.length === 1 || statuses.some((status) => isClosed({ status }))
    ? which
    : sql`${which} and t.closed_at is null`;
}

/** Has every one of the labels, in any case. */
export const hasLabels = (labels: string[]): Condition => sql`
  t.labels <> '{}' and string_to_array(lower(array_to_string(t.labels, E'\n')), E'\n')
    @> string_to_array(lower(${labels.join('\n')}), E'\n')`;

export async function inProject(ctx: Context, name: string): Promise<Condition> {
  return sql`t.project_id = ${(await findProject(ctx, name)).id}`;
}

export const IS_OVERDUE = sql.raw('(t.due_at < now() and t.closed_at is null)');
