import { type Selectable, sql } from 'kysely';
import type { DB } from '../../../../db/types.ts';
import { compact, flag } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { localTime } from '../../../core/local-time.ts';
import { isAgent } from '../../people/index.ts';
import { indexForSearch } from '../../tasks/index.ts';

export type Note = Selectable<DB['notes']>;
export type NoteRow = Note & { by_agent: boolean };

/** A day shows this many. list_notes has the rest. */
const MOST_SHOWN = 200;

export const NOTE = sql`n.*, ${isAgent('n.created_by')} as by_agent`;

export const noteView = ({ id, day, text, created_at, by_agent }: NoteRow, timezone: string) =>
  compact({ id, date: day, text, at: localTime(created_at, timezone), by_agent: flag(by_agent) });

export function indexNotes(ctx: Context, notes: Pick<Note, 'number' | 'text'>[]): void {
  indexForSearch(
    ctx,
    notes.map(({ number, text }) => ({ kind: 'note', subject_id: number, task_id: null, body: text })),
  );
}

/** A second page for a day replaces the first. */
export async function saveNote(
  ctx: Context,
  note: Pick<Note, 'day' | 'text'> & Partial<Note>,
): Promise<NoteRow> {
  const { db, caller } = ctx;
  const saved = await db.row(sql<NoteRow>`
    insert into notes as n (id, workspace_id, person_id, created_by, day, is_page, text, created_at)
    values (coalesce(${note.id ?? null}, gen_random_uuid()), ${caller.workspaceId}, ${caller.personId},
      ${note.created_by ?? caller.actorId}, ${note.day}, ${note.is_page ?? false}, ${note.text},
      coalesce(${note.created_at ?? null}, clock_timestamp()))
    on conflict (person_id, day) where is_page do update set text = excluded.text
    returning ${NOTE}`);
  indexNotes(ctx, [saved]);
  return saved;
}

export async function removeNote({ db, caller }: Context, id: string): Promise<NoteRow | undefined> {
  const [gone] = await db.rows(
    sql<NoteRow>`delete from notes n where id = ${id} and person_id = ${caller.personId} returning ${NOTE}`,
  );
  if (gone) db.send(sql`delete from search_entries where subject_id = ${gone.number} and kind = 'note'`);
  return gone;
}

/** The day's page, if it has one, and its newest notes in the order they were written. */
export async function notesOn({ db, caller }: Context, day: string) {
  const rows = await db.rows(sql<NoteRow>`
    select ${NOTE} from notes n where person_id = ${caller.personId} and day = ${day}
    order by is_page desc, created_at desc, number desc limit ${sql.lit(MOST_SHOWN)}`);
  return {
    page: rows.find(({ is_page }) => is_page),
    notes: rows.filter(({ is_page }) => !is_page).reverse(),
  };
}
