import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { addDays } from '../../../core/day-clock.ts';

/** Ticks or unticks a date of a locked ritual, joining or splitting its runs. Says whether that changed anything. */
export async function setTick(
  { db, caller }: Context,
  id: string,
  date: string,
  done: boolean,
): Promise<boolean> {
  const near = await db.rows(sql<{ first_day: string; last_day: string }>`
    delete from streaks where ritual_id = ${id} and last_day >= ${date}::date - 1 and first_day <= ${date}::date + 1
    returning first_day, last_day`);
  const ends = [date, ...near.flatMap(({ first_day, last_day }) => [first_day, last_day])].sort();
  const [first = date, last = date] = [ends[0], ends.at(-1)];
  const runs = done
    ? [[first, last]]
    : [
        [first, addDays(date, -1)],
        [addDays(date, 1), last],
      ];
  for (const [from = '', to = ''] of runs)
    if (from <= to) db.send(sql`insert into streaks values (${caller.workspaceId}, ${id}, ${from}, ${to})`);
  if (done) db.send(sql`update rituals set begun_on = ${date} where id = ${id} and begun_on > ${date}`);
  return done !== near.some(({ first_day, last_day }) => first_day <= date && date <= last_day);
}
