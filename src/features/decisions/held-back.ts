import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { authenticate } from '../people/index.ts';
import { countedTonight, nightOf, readBudget, sparesCounted } from '../runs/index.ts';
import { isWorkable, type Task, taskRef } from '../tasks/index.ts';

/** Tells a person, as they answer, when the night budget will keep the task from resuming. */
export async function heldBack(ctx: Context, task: Task) {
  if (!task.for_agents || !isWorkable(task) || task.deleted_at) return undefined;
  const { db, caller } = ctx;
  const { person_id: personId } = await db.row(sql<{ person_id: number }>`
    select coalesce(person_id, id) as person_id from actors where id = ${task.assignee_id ?? task.owner_id}`);
  const person =
    personId === caller.personId ? caller : await authenticate(db, { kind: 'person', personId }, caller.via);
  const night = nightOf(person, task.now);
  const { cap } = await readBudget(ctx, person, night);
  if (!cap) return undefined;
  if (sparesCounted(cap)) {
    const { counted } = await db.row(
      sql<{ counted: boolean }>`select ${countedTonight(sql`${task.id}`, person, night)} as counted`,
    );
    if (counted) return undefined;
  }
  const who = person === caller ? 'You' : person.name;
  return {
    cap,
    yours: person === caller,
    message: `The night budget's ${cap} is reached, so no run will resume ${taskRef(task)} before noon. ${who} can raise it for today with raise_budget.`,
  };
}
