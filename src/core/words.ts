// How figures and names are written for people, alike in Slack, the CLI and the Control Room.
import type { Caps, Report, ReportSection } from '../../db/shapes.ts';

export const count = (number: number, noun: string, plural = `${noun}s`) =>
  `${number.toLocaleString('en')} ${number === 1 ? noun : plural}`;

export const capitalized = (words: string) => words.charAt(0).toUpperCase() + words.slice(1);

export const dollars = (amount: number) =>
  amount.toLocaleString('en-US', {
    style: 'currency',
    currency: 'USD',
    trailingZeroDisplay: 'stripIfInteger',
  });

/** Cost that was not reported is unknown, and never shown as zero. */
export const costOf = ({ cost_usd }: Report['spent']) =>
  cost_usd === null ? 'cost unknown' : dollars(cost_usd);

export const CAP_NAMES: Record<keyof Caps, string> = {
  max_tasks: 'tasks',
  max_minutes: 'minutes',
  max_cost_usd: 'cost',
  max_tokens: 'tokens',
  max_open_questions: 'open questions',
};

export const REPORT_SECTIONS: [section: ReportSection, heading: string][] = [
  ['finished', 'Finished'],
  ['in_review', 'For your review'],
  ['parked', 'Parked'],
  ['declined', 'Declined'],
  ['unfinished', 'Unfinished'],
];

const ENDINGS: Record<Report['stopped'], string> = {
  queue_empty: 'nothing more was ready',
  ended_by_agent: 'its agent ended it with work still ready',
  abandoned: 'its agent fell silent for two hours',
  budget_exhausted: 'the budget was spent',
  paused: 'agents were paused',
  agents_failing: 'its agent cannot work, or cannot be started. No task was blamed',
  interrupted: 'its runner was stopped',
};

export const whyItEnded = ({ stopped, cap }: Report) =>
  `${ENDINGS[stopped]}${cap ? ` (${CAP_NAMES[cap]})` : ''}`;

export const REPEAT_RULES: Record<string, string> = {
  daily: 'FREQ=DAILY',
  weekdays: 'FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR',
  weekly: 'FREQ=WEEKLY',
  monthly: 'FREQ=MONTHLY',
  yearly: 'FREQ=YEARLY',
};

/** The word for a rule, if it has one. */
export const repeatName = (rule: string) =>
  Object.keys(REPEAT_RULES).find((word) => REPEAT_RULES[word] === rule) ?? rule;

export const COLORS = ['gray', 'red', 'orange', 'yellow', 'green', 'teal', 'blue', 'purple', 'pink'] as const;

export const IMPORTABLE =
  "a Backlog.md folder, Task Master's tasks.json, the issues.jsonl of beads, CSV (.csv or .tsv), a Markdown checklist (.md) and its own JSON export";
