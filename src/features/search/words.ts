// Text becomes words here and not in Postgres, whose parser depends on the database's locale
// and finds no words inside Chinese, Japanese or Thai.
import { Refusal } from '../../core/errors.ts';

const LONGEST_WORD = 40;
/** More than the longest description has, and few enough for the megabyte that a tsvector can hold. */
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

/** A tsquery that wants each word, whole or as the start of a longer one. */
export const allOf = (words: string[]) => words.map((word) => `'${word}':*`).join(' & ');

export const anyOf = (words: string[]) => `(${words.map((word) => `'${word}'`).join(' | ')})`;
