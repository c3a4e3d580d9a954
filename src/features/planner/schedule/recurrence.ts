// The rule of a repeating task. It speaks of dates only, so no change of the clocks can move it.
import { RRuleTemporal } from 'rrule-temporal';
import { addDays } from '../../../core/day-clock.ts';
import { Refusal } from '../../../core/errors.ts';
import { foldCase, quote } from '../../../core/text.ts';
import { REPEAT_RULES } from '../../../core/words.ts';

const WEEKDAY = '(MO|TU|WE|TH|FR|SA|SU)';
const listOf = (item: string) => `${item}(,${item})*`;

/** The library passes over what it does not know, and a rule that is half read is a wrong one. */
const PART = new RegExp(
  `^(${[
    'FREQ=(DAILY|WEEKLY|MONTHLY|YEARLY)',
    '(INTERVAL|COUNT)=[1-9]\\d{0,3}',
    'UNTIL=\\d{8}',
    `WKST=${WEEKDAY}`,
    `BYDAY=${listOf(`([+-]?([1-4]?\\d|5[0-3]))?${WEEKDAY}`)}`,
    `BYMONTH=${listOf('(0?[1-9]|1[0-2])')}`,
    `BYMONTHDAY=${listOf('[+-]?(0?[1-9]|[12]\\d|3[01])')}`,
    `BY(SETPOS|YEARDAY|WEEKNO)=${listOf('[+-]?[1-9]\\d{0,2}')}`,
  ].join('|')})$`,
);

export const isRule = (rule: string) =>
  /(^|;)FREQ=/.test(rule) && rule.split(';').every((part) => PART.test(part));

/** The dates of a series that began on `first`, from `from` to `to`. The cost does not grow with its age. */
export function occurrences(rule: string, first: string, from: string, to: string): string[] {
  if (to < first) return [];
  return new RRuleTemporal({ rruleString: `DTSTART;VALUE=DATE:${first.replaceAll('-', '')}\nRRULE:${rule}` })
    .between(new Date(from), new Date(to), true)
    .map((date) => date.toPlainDate().toString());
}

/** Reads `weekdays` or an RRULE, and gives its first dates. */
export function readRule(text: string, first: string): { rule: string; dates: string[] } {
  const refuse = (why: string) => new Refusal('validation', `repeat ${quote(text)} ${why}.`);
  const rule = Object.hasOwn(REPEAT_RULES, foldCase(text))
    ? (REPEAT_RULES[foldCase(text)] as string)
    : text.toUpperCase().replace(/\s|^RRULE:|;$|(?<=UNTIL=\d{8})T\d{6}Z?/g, '');
  const names = rule.split(';').map((part) => part.split('=')[0]);
  if (!isRule(rule) || new Set(names).size < names.length) {
    throw refuse(
      `is not a rule of days. Give ${Object.keys(REPEAT_RULES).join(', ')}, or an RRULE such as FREQ=WEEKLY;INTERVAL=2;BYDAY=MO`,
    );
  }
  let dates: string[];
  try {
    // Eight years is the longest wait for a 29th of February.
    dates = occurrences(rule, first, first, addDays(first, 366));
    if (dates.length === 0) dates = occurrences(rule, first, first, addDays(first, 8 * 366));
  } catch (error) {
    throw refuse(`is not a valid RRULE: ${(error as Error).message}`);
  }
  if (dates.length === 0) throw refuse(`has no date from ${first} on`);
  return { rule, dates };
}
