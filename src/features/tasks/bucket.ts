import type { Caller } from '../../core/caller.ts';
import { Refusal } from '../../core/errors.ts';
import { foldCase, quote } from '../../core/text.ts';
import { bucketLists } from '../people/index.ts';

/** Which of the two bucket lists a heading, or its number, names. "true" is either, and gives `undefined`. */
export function readBucket({ settings }: Caller, name: string): 1 | 2 | undefined {
  if (foldCase(name) === 'true') return undefined;
  const headings = bucketLists(settings);
  const index = headings.findIndex((heading, index) =>
    [foldCase(heading), `${index + 1}`].includes(foldCase(name)),
  );
  if (index !== -1) return index === 0 ? 1 : 2;
  throw new Refusal(
    'validation',
    `bucket ${quote(name)} is not a list. Give ${headings.map(quote).join(' or ')}.`,
  );
}
