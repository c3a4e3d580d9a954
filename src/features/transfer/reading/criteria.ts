import type { NewCriterion } from '../../../../db/shapes.ts';

const ITEM = /^(?:(?:[-*+•]|\d+[.)])\s+(?=\S)|(?=\[[ xX]\]\s))(?:\[([ xX])\]\s+)?/;

/** Criteria from free text: one for each item of a list, with what is under it, or else one for each line. */
export function criteriaIn(texts: string[]): NewCriterion[] {
  const criteria: NewCriterion[] = [];
  for (const text of texts) {
    let item: NewCriterion | undefined;
    for (const line of text.split('\n').filter((line) => line.trim())) {
      const [mark, tick] = ITEM.exec(line) ?? [];
      if (item && /^\s/.test(line)) item.text += `\n${line.trimEnd()}`;
      else {
        const criterion = { text: line.slice(mark?.length).trim(), met: tick?.toLowerCase() === 'x' };
        item = mark === undefined ? undefined : criterion;
        criteria.push(criterion);
      }
    }
  }
  return criteria;
}
