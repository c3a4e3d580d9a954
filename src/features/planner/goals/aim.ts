// What goals and projects share. Here both are called aims.
import { type Selectable, sql } from 'kysely';
import { z } from 'zod';
import type { DB } from '../../../../db/types.ts';
import { compact, flag } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { dateArgument } from '../../../core/day-clock.ts';
import { document, line, list } from '../../../core/fields.ts';
import { noSuch, titleTaken } from '../../../core/refusals.ts';
import { foldCase } from '../../../core/text.ts';
import { COLORS } from '../../../core/words.ts';
import { isAgent } from '../../people/index.ts';
import { describe } from './linked-note.ts';

export type Kind = 'goal' | 'project';

export type Aim = Omit<Selectable<DB['goals']>, 'area_id'> & {
  /** The area of a goal, or the goal of a project. */
  above_id: string | null;
  above: string | null;
  build_on_review?: boolean;
  assignee_ids: number[];
  assignees: string[];
  by_agent: boolean | null;
};

export const ABOVE = { goal: 'area', project: 'goal' } as const;

export const aimArguments = {
  description: document().optional(),
  start_date: dateArgument(),
  target_date: dateArgument(),
  color: z.enum(COLORS).optional(),
  assignees: list(line(), 50).optional(),
  note: line()
    .optional()
    .describe("A note's path in your Obsidian vault. Its opening section becomes the description"),
};

export const editArguments = {
  title: line().optional(),
  ...aimArguments,
  status: z.enum(['active', 'completed', 'archived']).optional(),
  description_base: line(100).optional().describe('As last read; needed when a note is linked'),
};

export const CLEARABLE = ['description', 'start_date', 'target_date', 'color', 'assignees', 'note'] as const;

export function readAims({ db, caller }: Context, kind: Kind, where = sql<unknown>`true`): Promise<Aim[]> {
  const above = sql.raw(`x.${ABOVE[kind]}_id`);
  const assigned = (column: string) => sql`array(
    select ${sql.raw(column)} from assignments s join actors a on a.id = s.assignee_id
    where ${sql.raw(kind === 'goal' ? 's.goal_id' : 's.project_id')} = x.id order by a.id)`;
  return db.rows(sql<Aim>`
    select x.*, ${above} as above_id, (select title from ${sql.raw(`${ABOVE[kind]}s`)} where id = ${above}) as above,
      ${assigned('a.id')} as assignee_ids, ${assigned('a.name')} as assignees, ${isAgent('x.created_by')} as by_agent
    from ${sql.raw(`${kind}s`)} x where x.workspace_id = ${caller.workspaceId} and ${where} order by x.number`);
}

/** The id of the area, goal or project with that title or id. An unknown one is refused, never replaced by a guess. */
export async function idOf({ db, caller }: Context, kind: Kind | 'area', name: string): Promise<string> {
  const all = await db.rows(sql<{ id: string; title: string; title_key: string }>`
    select id, title, title_key from ${sql.raw(`${kind}s`)} where workspace_id = ${caller.workspaceId}`);
  const found = all.find(({ id, title_key }) => [id, title_key].includes(foldCase(name)));
  if (found) return found.id;
  throw noSuch(
    kind,
    name,
    all.map(({ title }) => title),
  );
}

export async function findAim(ctx: Context, kind: Kind, name: string): Promise<Aim> {
  return (await readAims(ctx, kind, sql`x.id = ${await idOf(ctx, kind, name)}`))[0] as Aim;
}

/** Callers hold the workspace's lock on goals. */
export async function checkTitleFree(
  { db, caller }: Context,
  kind: Kind | 'area',
  title: string,
  id?: string,
) {
  const taken = await db.rows(sql`
    select from ${sql.raw(`${kind}s`)}
    where workspace_id = ${caller.workspaceId} and title_key = ${foldCase(title)} and id is distinct from ${id ?? null}`);
  if (taken.length > 0) throw titleTaken(kind, title);
}

export async function aimView(ctx: Context, kind: Kind, aim: Aim) {
  const { id, title, status, color, start_date, target_date, assignees, above } = aim;
  return {
    ...compact({
      id,
      title,
      status,
      area: kind === 'goal' ? above : null,
      goal: kind === 'project' ? above : null,
      color,
      start_date,
      target_date,
      assignees,
      build_on_review: flag(aim.build_on_review),
      by_agent: flag(aim.by_agent),
    }),
    ...(await describe(ctx, aim)),
  };
}
