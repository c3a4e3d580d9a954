import { sql } from 'kysely';
import type { DecisionStatus, Via } from '../../../db/shapes.ts';
import type { Caller } from '../../core/caller.ts';
import { compact, flag } from '../../core/compact.ts';
import type { Context } from '../../core/context.ts';
import { instant } from '../../core/local-time.ts';
import { clip } from '../../core/text.ts';
import { isAgent, nameOf } from '../people/index.ts';
import { type Checklist, taskRef } from '../tasks/index.ts';
import { choicesOf } from './choices.ts';
import { type Content, decisionRef, mayDecide, noSuchDecision, visibleDecisions } from './decision.ts';
import { CHECKLIST, withChecklist } from './review.ts';

export type DecisionRow = Content & {
  id: number;
  number: number;
  status: DecisionStatus;
  blocking: boolean;
  person_id: number;
  task: number | null;
  task_title: string | null;
  project: string | null;
  asked_by: string;
  by_agent: boolean;
  waits_for: string;
  choice: string | null;
  label: string | null;
  note: string | null;
  closed_by: string | null;
  closed_via: Via | null;
  used: boolean;
  /** Of an open review. */
  checklist: Checklist | null;
  created_at: Date | string;
  expires_at: Date | string | null;
  closed_at: Date | string | null;
};

/** The columns of a `DecisionRow`, for decision `d` and its task `t`. */
export const DECISION_VIEW = sql`d.id, d.number, d.kind, d.content, d.status, d.blocking, d.person_id, d.choice, d.label, d.note,
  d.used_at is not null as used, d.closed_via, d.created_at, d.expires_at, d.closed_at, t.number as task, t.title as task_title,
  (select title from projects where id = coalesce(t.project_id, d.project_id)) as project,
  case when d.kind = 'completion' and d.status = 'open' then ${CHECKLIST} end as checklist,
  ${nameOf('d.asked_by')} as asked_by, ${isAgent('d.asked_by')} as by_agent,
  ${nameOf('d.person_id')} as waits_for, ${nameOf('d.closed_by')} as closed_by`;

/** How it ended: a person's `answer`, or how it was `closed` without one. */
export function outcomeView({ status, choice, label, note, closed_by, closed_via, closed_at }: DecisionRow) {
  if (closed_at === null) return {};
  const signed = { by: closed_by ?? '', at: instant(closed_at) };
  return status === 'answered'
    ? { answer: compact({ choice, label, note, ...signed, via: closed_via }) }
    : { closed: compact({ reason: note, ...signed }) };
}

type Flat<Row> = Row extends Content ? { kind: Row['kind'] } & Row['content'] : never;

/** An open one lists its `choices`. With a `reader` who may not answer it, each is marked as forbidden. */
export function decisionView(row: DecisionRow, reader?: Caller) {
  const common = compact({
    task: row.task === null ? null : taskRef({ number: row.task }),
    task_title: row.task_title,
    project: row.project,
    blocking: row.kind === 'question' || row.kind === 'permission' ? row.blocking : null,
    used: flag(row.used),
    asked_by: row.asked_by,
    by_agent: flag(row.by_agent),
    waits_for: row.status === 'open' ? row.waits_for : null,
    created_at: instant(row.created_at),
    expires_at: row.status === 'open' && row.expires_at ? instant(row.expires_at) : null,
  });
  const current =
    row.kind === 'completion' && row.checklist ? withChecklist(row.content, row.checklist) : row.content;
  const content = { kind: row.kind, ...current } as Flat<Content>;
  const forbidden = flag(reader && !mayDecide(reader, row));
  const offered = row.status === 'open' ? choicesOf({ kind: row.kind, content: current }) : [];
  const choices = compact({ choices: offered.map((choice) => compact({ ...choice, forbidden })) });
  return {
    ref: decisionRef(row),
    status: row.status,
    ...content,
    ...choices,
    ...outcomeView(row),
    ...common,
  };
}

export type DecisionView = ReturnType<typeof decisionView>;

export async function findDecision(ctx: Context, number: number): Promise<DecisionRow> {
  const [row] = await ctx.db.rows(
    sql<DecisionRow>`select ${DECISION_VIEW} from ${visibleDecisions(ctx)} and d.number = ${number}`,
  );
  if (!row) throw noSuchDecision(number);
  return row;
}

/** A decision that the caller has just found or written. */
export async function readDecision({ db, caller }: Context, id: number): Promise<DecisionView> {
  return decisionView(
    await db.row(
      sql<DecisionRow>`select ${DECISION_VIEW} from decisions d left join tasks t on t.id = d.task_id where d.id = ${id}`,
    ),
    caller,
  );
}

/** Enough to recognise a decision: all that an agent needs back from the call that opened or ended it. */
export const decisionStatus = (decision: Pick<DecisionRow, 'number' | 'kind' | 'status'>) => ({
  ref: decisionRef(decision),
  kind: decision.kind,
  status: decision.status,
});

/** Who chose what, in a sentence. */
export function endingOf({ ref, status, answer, closed }: DecisionView): string {
  if (answer) return `${answer.by} already answered ${ref}: ${answer.label ?? answer.note ?? answer.choice}`;
  return status === 'expired' ? `${ref} has expired` : `${ref} was withdrawn by ${closed?.by}`;
}

/** An answer with its words cut to `length`. */
export const briefly = (answer: DecisionView['answer'], length: number) =>
  answer && {
    ...answer,
    label: answer.label && clip(answer.label, length),
    note: answer.note && clip(answer.note, length),
  };
