// Adds and changes goals and projects.
import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
import type { z } from 'zod';
import { pick } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { DayClock } from '../../../core/day-clock.ts';
import { Refusal } from '../../../core/errors.ts';
import { lock } from '../../../core/locks.ts';
import { atLimit } from '../../../core/refusals.ts';
import { foldCase, quote } from '../../../core/text.ts';
import { findActor } from '../../people/index.ts';
import { LISTED } from '../../tasks/index.ts';
import {
  ABOVE,
  type Aim,
  aimView,
  checkTitleFree,
  type editArguments,
  findAim,
  idOf,
  type Kind,
} from './aim.ts';
import { linkable, rewrite } from './linked-note.ts';

const MOST_GOALS = 500;

/** `above` names the area of a goal, or the goal of a project. */
type Input = z.output<z.ZodObject<typeof editArguments>> & {
  above?: string;
  build_on_review?: boolean;
  clear_fields?: string[];
};

export type Changes = Partial<Aim>;

export const lockGoals = (ctx: Context) => lock(ctx, 'goals', ctx.caller.workspaceId);

export async function checkRoomForGoal({ db, caller }: Context): Promise<void> {
  const { active } = await db.row(sql<{ active: number }>`
    select count(*) as active from goals where workspace_id = ${caller.workspaceId} and status = 'active'`);
  if (active >= MOST_GOALS) throw atLimit(`${MOST_GOALS} goals are active`, 'Complete or archive one first');
}

async function readChanges(ctx: Context, kind: Kind, input: Input): Promise<Changes> {
  const clock = new DayClock(ctx.caller);
  /** `null` when it is cleared, `undefined` when it is left alone. */
  async function value<Given, Read>(name: string, given: Given | undefined, read: (given: Given) => Read) {
    if (input.clear_fields?.includes(name)) return null;
    return given === undefined ? undefined : await read(given);
  }
  const people = async (names: string[]) => {
    const found = await Promise.all(names.map((name) => findActor(ctx, name, 'person')));
    return [...new Set(found.map(({ id }) => id))].sort((a, b) => a - b);
  };
  const note = await value('note', input.note, (name) => linkable(ctx, name));
  const assignee_ids = await value('assignees', input.assignees, people);
  const changes = {
    title: input.title,
    status: input.status,
    build_on_review: input.build_on_review,
    description: await value('description', input.description, String),
    color: await value('color', input.color, String),
    start_date: await value('start_date', input.start_date, (text) => clock.date('start_date', text)),
    target_date: await value('target_date', input.target_date, (text) => clock.date('target_date', text)),
    above_id: await value(ABOVE[kind], input.above, (name) => idOf(ctx, ABOVE[kind], name)),
    assignee_ids: assignee_ids === null ? [] : assignee_ids,
    note,
    linked_by: note === undefined || note === null ? note : ctx.caller.personId,
  };
  return Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined));
}

async function checkChildrenDone({ db }: Context, kind: Kind, { id, title }: Aim): Promise<void> {
  const open = await db.rows(
    kind === 'goal'
      ? sql<{
          name: string;
        }>`select title as name from projects where workspace_id = (select workspace_id from goals where id = ${id})
          and goal_id = ${id} and status = 'active' order by number limit 6`
      : sql<{ name: string }>`select 'T-' || number as name from tasks t
          where project_id = ${id} and closed_at is null and ${LISTED} and status <> 'proposed' order by number limit 6`,
  );
  if (open.length === 0) return;
  const names = open
    .slice(0, 5)
    .map(({ name }) => quote(name))
    .join(', ');
  throw new Refusal(
    'precondition_failed',
    `${quote(title)} still has open ${kind === 'goal' ? 'projects' : 'tasks'}: ${names}${open.length > 5 ? ' and more' : ''}. Finish those first.`,
  );
}

/** Checks and writes changes that are not to a linked note. */
export async function applyChanges(ctx: Context, kind: Kind, old: Aim, changes: Changes): Promise<void> {
  const { db, caller } = ctx;
  const { start_date, target_date } = { ...old, ...changes };
  if (start_date && target_date && target_date < start_date)
    throw new Refusal(
      'validation',
      `target_date ${target_date} is before start_date ${start_date}. Change one of them.`,
    );
  if (changes.title) await checkTitleFree(ctx, kind, changes.title, old.id);
  if (changes.status === 'completed') await checkChildrenDone(ctx, kind, old);
  if (kind === 'goal' && changes.status === 'active') await checkRoomForGoal(ctx);

  const { assignee_ids, above_id, ...own } = changes;
  const columns = Object.entries({
    ...own,
    title_key: foldCase(own.title ?? old.title),
    [`${ABOVE[kind]}_id`]: above_id,
  });
  const set = columns.flatMap(([name, value]) =>
    value === undefined ? [] : sql`${sql.id(name)} = ${value}`,
  );
  db.send(sql`update ${sql.raw(`${kind}s`)} set ${sql.join(set)} where id = ${old.id}`);
  if (!assignee_ids) return;
  const column = sql.raw(`${kind}_id`);
  db.send(sql`delete from assignments where ${column} = ${old.id}`);
  db.send(sql`
    insert into assignments (workspace_id, ${column}, assignee_id) select ${caller.workspaceId}, ${old.id}, unnest(${assignee_ids}::integer[])`);
}

/** Gives a bare new row its fields. `inherited` are those that it has unless the caller names others. */
export async function fillAim(ctx: Context, kind: Kind, id: string, input: Input, inherited: Changes = {}) {
  if (input.note && input.description)
    throw new Refusal(
      'validation',
      "A linked note's opening section is the description. Leave description out.",
    );
  await applyChanges(ctx, kind, await findAim(ctx, kind, id), {
    ...inherited,
    ...(await readChanges(ctx, kind, input)),
  });
  return aimView(ctx, kind, await findAim(ctx, kind, id));
}

export async function editAim(ctx: Context, kind: Kind, name: string, input: Input) {
  lockGoals(ctx);
  const old = await findAim(ctx, kind, name);
  const given = await readChanges(ctx, kind, input);
  const byAgent = ctx.caller.kind === 'agent';
  if (
    byAgent &&
    given.status &&
    [given.status, old.status].includes('archived') &&
    given.status !== old.status
  )
    throw new Refusal('forbidden', `Only a person archives a ${kind}, or brings one back.`);
  if (byAgent && 'note' in given) throw new Refusal('forbidden', 'Only a person links or unlinks a note.');

  const linked = { ...old, ...given };
  const toNote = linked.note !== null && given.description !== undefined;
  const section = toNote
    ? await rewrite(ctx, linked, given.description ?? '', input.description_base)
    : undefined;
  const names = (Object.keys(given) as (keyof Aim)[]).filter(
    (name) => !(toNote && name === 'description') && !isDeepStrictEqual(given[name], old[name]),
  );
  await applyChanges(ctx, kind, old, pick(given, names));
  if (names.length > 0 || section) {
    ctx.record({
      type: `${kind}.updated`,
      project_id: kind === 'project' ? old.id : null,
      data: { title: linked.title },
      before: { id: old.id, was: pick(old as Changes, names), became: pick(given, names), section },
    });
  }
  const view = await aimView(ctx, kind, await findAim(ctx, kind, old.id));
  // The note itself is written last, so it cannot be read back yet.
  return {
    old,
    view: section
      ? { ...view, description: given.description ?? undefined, description_base: section.base }
      : view,
  };
}
