import { type RawBuilder, sql } from 'kysely';
import type { TaskStatus } from '../../../db/shapes.ts';
import type { Context } from '../../core/context.ts';
import { findProject } from './projects/project.ts';

export type Condition = RawBuilder<unknown>;

export const allOf = (conditions: (Condition | false | undefined)[]) =>
  sql.join([sql`true`, ...conditions.filter(Boolean)], sql` and `);

export const LISTED = sql.raw('t.deleted_at is null and t.archived_at is null');

/** What a day's list shows of the tasks on it. */
export const ON_SHOW = sql`${LISTED} and t.status not in ('proposed', 'cancelled') and t.repeat is null`;

/** Where it sits keeps it from agents: on a later day, on a bucket list, or as a series. */
export const IS_DEFERRED = sql.raw(
  '(t.not_before is not null or t.bucket is not null or t.repeat is not null)',
);

/** Without `statuses`, all but proposals, which wait in the inbox. */
export const hasStatus = (statuses: TaskStatus[] | undefined): Condition =>
  statuses ? sql`t.status = any(${statuses})` : sql`t.status <> 'proposed'`;

const lowerCased = (labels: RawBuilder<unknown>) =>
  sql`string_to_array(lower(array_to_string(${labels}, E'\n')), E'\n')`;

/** Has every label of an SQL array, in any case. */
export const hasEveryLabel = (labels: RawBuilder<unknown>): Condition =>
  sql`${lowerCased(sql`t.labels`)} @> (select ${lowerCased(labels)})`;

export const hasLabels = (labels: string[]): Condition =>
  sql`t.labels <> '{}' and ${hasEveryLabel(sql`${labels}::text[]`)}`;

export async function inProject(ctx: Context, name: string): Promise<Condition> {
  return sql`t.project_id = ${(await findProject(ctx, name)).id}`;
}

export const IS_OVERDUE = sql.raw('(t.due_at < now() and t.closed_at is null)');
