// An import of Nightdesk's own export.
import { sql } from 'kysely';
import type { StoredSettings } from '../../../../db/shapes.ts';
import type { Context } from '../../../core/context.ts';
import { Refusal } from '../../../core/errors.ts';
import { refOf } from '../../../core/refs.ts';
import { isBadData, planForBulk } from '../../../platform/postgres/database.ts';
import { checkInvariants } from '../../controls/index.ts';
import { type Counter, inBatches, indexInBulk, lockImports, type Placement } from '../bulk.ts';
import type { Upload } from '../upload.ts';
import { placeActors } from './actors.ts';
import { linkTasks, matchSources, placeTasks, refreshAll } from './graph.ts';
import { inherit } from './inherit.ts';
import { added, insertRows, pairIds, shiftOf } from './place.ts';
import { idsOf, keptTables } from './schema.ts';
import { importSettings } from './settings.ts';
import { damaged, stage } from './stage.ts';

type Counts = Record<
  | 'created'
  | 'skipped'
  | 'subtasks'
  | 'dependencies'
  | 'criteria'
  | 'criteria_met'
  | 'comments'
  | 'done'
  | 'cancelled'
  | 'archived'
  | 'queued'
  | 'decisions'
  | 'runs',
  number
> &
  Record<'first' | 'last', number | null>;

function countAdded({ db }: Context) {
  const rowsOf = (table: string) => sql`(select count(*) from ${added(table)} new) as ${sql.id(table)}`;
  return db.row(sql<Counts>`
    select count(*) as created, (select count(*) from ${idsOf('tasks')} where known) as skipped,
      min(number) as first, max(number) as last, count(parent_id) as subtasks,
      ${sql.join(['dependencies', 'comments', 'decisions', 'runs'].map(rowsOf))},
      coalesce(sum(jsonb_array_length(criteria)), 0) as criteria,
      coalesce(sum(jsonb_array_length(jsonb_path_query_array(criteria, '$[*] ? (@.met == true)'))), 0) as criteria_met,
      count(*) filter (where status = 'done') as done, count(*) filter (where status = 'cancelled') as cancelled,
      count(archived_at) as archived, count(*) filter (where for_agents and closed_at is null and deleted_at is null) as queued
    from tasks where id in ${added('tasks')}`);
}

async function bringIn(ctx: Context, upload: Upload, placement: Placement) {
  const { db, caller } = ctx;
  const tables = await keptTables(db);
  const { actors, numbers, settings } = await stage(ctx, tables, upload);
  lockImports(ctx);
  await placeActors(ctx, actors);
  indexInBulk(ctx);

  planForBulk(db, true);
  matchSources(ctx);
  for (const table of tables) pairIds(ctx, tables, table);
  const shifts = new Map<Counter | undefined, number>();
  for (const counter of new Set(tables.flatMap((table) => table.counter ?? [])))
    shifts.set(counter, await shiftOf(ctx, tables, counter, numbers[counter]));
  for (const table of tables) await insertRows(ctx, tables, table, shifts.get(table.counter));
  placeTasks(ctx, await placement.project(), placement.assignment);
  const { first, last, ...counts } = await countAdded(ctx);
  planForBulk(db, false);

  for (const { name, arrived } of tables) {
    if (!arrived) continue;
    const query = sql<never>`select x.* from ${added(name)} new, lateral (select * from ${sql.id(name)} where id = new.id offset 0) x`;
    for await (const batch of inBatches(ctx, query)) {
      arrived(ctx, batch);
      ctx.flush();
    }
  }
  // Last, since it may lock tasks that others are working on.
  planForBulk(db, true);
  const linked = await linkTasks(ctx);
  planForBulk(db, false);
  await refreshAll(ctx, linked);
  const inherited = await inherit(ctx);
  ctx.flush();
  const [breach] = await checkInvariants(db, caller.workspaceId);
  if (breach) throw damaged(`${breach.ref} would break the rule "${breach.invariant}"`);

  const keptSettings = await importSettings(ctx, settings as StoredSettings);
  if (counts.created > 0) ctx.record({ type: 'export.imported', data: { tasks: counts.created } });
  const warnings = [
    ...[...shifts].map(
      ([counter, shift]) =>
        counter &&
        shift !== 0 &&
        `The ${counter}s' refs were taken here, so each is ${shift} higher than in the export. Refs inside texts are as they were.`,
    ),
    ...inherited,
    ...keptSettings,
  ].filter((warning) => typeof warning === 'string');
  const [from, to] = [first, last].map((number) => (number === null ? undefined : refOf('task', number)));
  return { format: 'nightdesk', ...counts, first: from, last: to, warnings };
}

export async function importWorkspace(ctx: Context, upload: Upload, placement: Placement) {
  if (ctx.caller.projectId)
    throw new Refusal(
      'forbidden',
      'This key is bound to one project, and an export is a whole workspace. Use a key without a project.',
    );
  return bringIn(ctx, upload, placement).catch((error) => {
    throw isBadData(error) ? damaged(error.message) : error;
  });
}
