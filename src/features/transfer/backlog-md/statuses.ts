// Backlog.md's statuses are free text. Common ones are known by name, and the rest by their place in config.yml.
import type { IncomingTask } from '../incoming.ts';

export type Meaning = IncomingTask['status'] | 'draft' | 'blocked';

const NAMES: Record<Meaning, string> = {
  not_started:
    'todo open new backlog ready planned pending notstarted next upnext later selected readyfordev',
  in_progress:
    'inprogress doing wip started active ongoing review inreview codereview readyforreview testing intesting qa',
  done: 'done complete completed closed finished resolved fixed shipped released merged deployed implemented',
  cancelled:
    'wontdo wontfix willnotdo cancelled canceled rejected abandoned dropped duplicate obsolete superseded invalid notplanned',
  draft: 'draft idea icebox someday',
  blocked: 'blocked onhold hold waiting paused deferred',
};

const KNOWN = new Map(
  Object.entries(NAMES).flatMap(([meaning, names]) =>
    names.split(' ').map((name) => [name, meaning as Meaning]),
  ),
);

const spelling = (status: string) => status.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '') || status;

/** Reads statuses for a board with these columns. The last column is "done" unless another is called so. */
export function statusReader(columns: string[]): (status: string) => Meaning | undefined {
  const names = columns.map(spelling);
  const hasDone = names.some((name) => KNOWN.get(name) === 'done');
  const byPlace = new Map<string, Meaning>(
    names.map((name, at) => [name, !hasDone && at > 0 && at === names.length - 1 ? 'done' : 'not_started']),
  );
  return (status) => KNOWN.get(spelling(status)) ?? byPlace.get(spelling(status));
}

export const isCommonStatus = (status: string) => KNOWN.has(spelling(status));
