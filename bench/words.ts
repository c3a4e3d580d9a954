// Seeded text in which, as in real text, a few words are common and most are rare.

/** Gives a number from 0 up to 1. */
export type Random = () => number;

export function seeded(seed: number): Random {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

const SYLLABLES = [...'bdfgklmnprstvz'].flatMap((consonant) =>
  [...'aeiou'].map((vowel) => consonant + vowel),
);
const VOCABULARY = 30_000;

/** The word of that rank. The common ones are short, and so are the start of others. */
export const word = (rank: number) =>
  [rank, rank / 70 + rank * 7, rank / 4900 + rank * 13]
    .map((digit) => SYLLABLES[Math.floor(digit) % 70])
    .join('')
    .slice(0, rank < 25 ? 2 : rank < 1000 ? 4 : 6);

/** A rank between `min` and `max` by Zipf's law. */
export const rank = (random: Random, min = 1, max = VOCABULARY) => Math.floor(min * (max / min) ** random());

const WORDS = Array.from({ length: VOCABULARY }, (_, rank) => word(rank));

export const words = (random: Random, count: number) =>
  Array.from({ length: count }, () => WORDS[rank(random)]).join(' ');
