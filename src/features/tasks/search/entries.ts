import { sql } from 'kysely';
import type { Caller } from '../../../core/caller.ts';
import type { Context } from '../../../core/context.ts';
import { entriesMatching } from './partitions.ts';
import { allOf, keyOf, queryWords, term, wordsOf } from './words.ts';

export const KINDS = ['task', 'comment', 'decision', 'note'] as const;

/** What a tsvector can hold, which is more than the words of the longest description. */
const MOST_BYTES = 2 ** 20 - 1;
const MARK_BYTES = 2;

export interface Entry {
  kind: (typeof KINDS)[number];
  subject_id: number;
  task_id: number | null;
  /** Words here rank above words in the body. */
  title?: string;
  body: string;
}

/** Each entry holds its kind as a word that no text can yield, so the word index alone narrows by kind. */
const kindKey = (kind: Entry['kind']) => `#${kind}`;

export const ofKind = (kind: Entry['kind'], query: string) => `${term(kindKey(kind))} & ${query}`;

/** A title's words are held a second time in this form, so that the index alone finds matches in titles. */
export const titleWord = (word: string) => `^${word}`;

function keysOf({ kind, title = '', body }: Entry): string {
  const inTitle = wordsOf(title);
  const words = [...inTitle.map(titleWord), ...inTitle, ...wordsOf(body)];
  let room = MOST_BYTES;
  const fits = (key: string) => {
    room -= Buffer.byteLength(key) + MARK_BYTES;
    return room >= 0;
  };
  return [kindKey(kind), ...new Set(words.map(keyOf))].filter(fits).join(' ');
}

/** Makes things findable, replacing what was known of them. */
export function indexForSearch({ db, caller }: Context, entries: Entry[]): void {
  const rows = entries.map((entry) => ({
    ...entry,
    title: undefined,
    body: undefined,
    words: keysOf(entry),
  }));
  db.send(sql`
    insert into search_entries (workspace_id, kind, subject_id, task_id, words)
    select ${caller.workspaceId}, e.* from json_to_recordset(${JSON.stringify(rows)})
      as e (kind text, subject_id bigint, task_id bigint, words text)
    on conflict (subject_id, kind) do update set words = excluded.words`);
}

/** Task `t`, or a comment or question on it, has these words. */
export const taskHasWords = (caller: Caller, query: string) =>
  sql`t.id = any(array(select task_id from ${entriesMatching(caller, allOf(queryWords(query)))} m))`;
