// Text becomes words here and not in Postgres, whose parser depends on the database's locale
// and finds no words inside Chinese, Japanese or Thai.
import { Refusal } from '../../../core/errors.ts';

const LONGEST_WORD = 40;
/** More than the longest description has. */
const MOST_WORDS = 110_000;

const ACCENTS =
  /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670]|\u0640|\p{Join_Control}|\p{Variation_Selector}/gu;
const UNACCENTED: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  đ: 'd',
  ł: 'l',
  ı: 'i',
  ς: 'σ',
};
const UNSPACED =
  '\\p{scx=Han}\\p{scx=Hiragana}\\p{scx=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}';
const LETTER = '[\\p{L}\\p{N}\\p{M}]';
const RUNS = new RegExp(
  `((?:(?=${LETTER})[${UNSPACED}])+)|(?:(?![${UNSPACED}])${LETTER})+|\\p{Extended_Pictographic}|\\p{Regional_Indicator}{2}`,
  'gu',
);

function plain(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(ACCENTS, '')
    .replace(/[ßæœøđłıς]/g, (letter) => UNACCENTED[letter] ?? letter)
    .normalize('NFC');
}

/**
 * The distinct words of a text, without case or accents. A script without spaces gives each
 * character with the one after it, so that any stretch of it can be found.
 */
export function wordsOf(text: string): string[] {
  const words = new Set<string>();
  for (const [run, unspaced] of plain(text).matchAll(RUNS)) {
    if (words.size > MOST_WORDS) break;
    if (unspaced)
      [...run].forEach((character, index, all) => void words.add(character + (all[index + 1] ?? '')));
    else words.add(run.length > LONGEST_WORD ? [...run].slice(0, LONGEST_WORD).join('') : run);
  }
  return [...words].slice(0, MOST_WORDS);
}

export function queryWords(query: string): string[] {
  const words = wordsOf(query);
  if (words.length > 0) return words;
  throw new Refusal('validation', 'query has no letters or digits. Give a word to look for.');
}

/**
 * A word as the index holds it, with a full stop before its last letter. So a search for the start of longer words
 * leaves out the word itself, and Postgres, which gathers every match of a start, need not do so for common words.
 * Scripts of wide letters go without, to save room.
 */
export const keyOf = (word: string) => word.replace(/[^\u0800-\u{10ffff}]$/u, '.$&');

/** A term of a query. `%1$s` stands for the partition's prefix. */
export const term = (key: string) => `'%1$s${key}'`;

/** A word as short as "to" is the start of a longer one only at the end, where it may be half typed. */
const isWhole = (word: string, last: boolean) => !last && /^\^?[a-z]{1,2}$/.test(word);

/** A query that wants each word, whole or as the start of a longer one. */
export const allOf = (words: string[]) =>
  words
    .map((word, index) =>
      isWhole(word, index === words.length - 1)
        ? term(keyOf(word))
        : `(${term(keyOf(word))} | ${term(word)}:*)`,
    )
    .join(' & ');

export const anyOf = (words: string[]) => `(${words.map((word) => term(keyOf(word))).join(' | ')})`;
