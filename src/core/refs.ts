// Refs are what people and agents call things: T-42, D-7, R-3.
import { sql } from 'kysely';
import type { Context } from './context.ts';
import { readAs } from './fields.ts';

const LETTERS = { task: 'T', decision: 'D', run: 'R' } as const;

type Kind = keyof typeof LETTERS;

export const refOf = (kind: Kind, number: number) => `${LETTERS[kind]}-${number}`;

/** An argument that names one. `T-42`, `t-42`, `#42` and `42` all give 42. */
export function ref(kind: Kind) {
  const pattern = new RegExp(`^#?(?:${LETTERS[kind]}[-‐‑–]?)?(\\d{1,9})$`, 'i');
  return readAs(`a ${kind}'s ref, such as ${refOf(kind, 42)}`, (text) => {
    const digits = pattern.exec(text)?.[1];
    return digits === undefined ? undefined : Number(digits);
  });
}

/** Takes the next `count` numbers and returns the first. The counter stays locked until commit. */
export async function takeNumbers(ctx: Context, kind: Kind, count = 1): Promise<number> {
  const { last } = await ctx.db.row(sql<{ last: number }>`
    insert into counters (workspace_id, kind, last) values (${ctx.caller.workspaceId}, ${kind}, ${count})
    on conflict (workspace_id, kind) do update set last = counters.last + excluded.last
    returning last`);
  return last - count + 1;
}
