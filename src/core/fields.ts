// The kinds of argument that operations share, with their limits.
import { z } from 'zod';

export const LIMITS = {
  title: 500,
  note: 20_000,
  document: 100_000,
  link: 2000,
  list: 200,
  depth: 10,
  requestBytes: 1024 * 1024,
} as const;

/** One line of text, without the spaces round it. */
export const line = (max: number = LIMITS.title) =>
  z
    .string()
    .trim()
    .max(max)
    .overwrite((text) => text.replace(/[\r\n]+/g, ' '));

export const note = () => z.string().max(LIMITS.note);

export const document = () => z.string().max(LIMITS.document);

export const list = <Item extends z.ZodType>(item: Item, max: number = LIMITS.list) => z.array(item).max(max);

/** Text that `read` turns into a value. When it gives `undefined`, the argument must be `expected`. */
export function readAs<Value>(expected: string, read: (text: string) => Value | undefined) {
  return z.string().transform((text, ctx) => {
    const value = text.length <= LIMITS.link ? read(text.trim()) : undefined;
    if (value !== undefined) return value;
    ctx.issues.push({ code: 'custom', input: text, message: `must be ${expected}` });
    return z.NEVER;
  });
}

export const uuid = () =>
  readAs('an id as it was returned', (text) => z.guid().safeParse(text.toLowerCase()).data);

export const waitSeconds = () => z.number().min(0).max(50).optional();
