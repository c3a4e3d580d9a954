import { search } from './search.ts';

export { indexForSearch, kindWord, taskHasWords } from './entries.ts';
export { anyOf, wordsOf } from './words.ts';
export { search };

export const searchOperations = [search] as const;
