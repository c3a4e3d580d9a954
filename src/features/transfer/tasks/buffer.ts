// Where the text of tasks waits between being read and being written, so that memory does not grow with it.
import { sql } from 'kysely';
import type { Context } from '../../../core/context.ts';
import { Ahead, BATCH_TEXT } from '../bulk.ts';

export interface TaskBuffer {
  /** Returns its place. */
  put(json: string): Promise<number>;
  /** What is at these places, parsed, in their order. */
  take<Value>(places: number[]): Promise<Value[]>;
}

/** A temporary table, which a small import never comes to need. */
export function newBuffer(ctx: Context): TaskBuffer {
  const { db } = ctx;
  const ahead = new Ahead(ctx);
  const waiting: string[] = [];
  let [stored, size] = [0, 0];

  function store(): void {
    if (stored === 0)
      db.send(sql`create temp table buffer (place integer primary key, content json) on commit drop`);
    db.send(sql`
      insert into buffer select ${stored}::integer + place - 1, content
      from json_array_elements(${`[${waiting.join()}]`}) with ordinality as given (content, place)`);
    stored += waiting.splice(0).length;
    size = 0;
  }

  return {
    async put(json) {
      const place = stored + waiting.push(json) - 1;
      size += json.length;
      if (size > BATCH_TEXT) {
        store();
        await ahead.next();
      }
      return place;
    },
    async take<Value>(places: number[]) {
      if (stored === 0) return places.map((place) => JSON.parse(waiting[place] ?? ''));
      if (waiting.length > 0) store();
      const rows = await db.rows(sql<{ content: Value }>`
        select content from unnest(${places}::integer[]) with ordinality as wanted (place, turn)
        join buffer using (place) order by turn`);
      return rows.map(({ content }) => content);
    },
  };
}
