// The body of each message, with its task, decision and run as they are now.
import { type RawBuilder, sql } from 'kysely';
import type { Report } from '../../../../db/shapes.ts';
import { compact, flag } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { refOf } from '../../../core/refs.ts';
import { seesPersonal } from '../../../core/visibility.ts';
import { cursorAt } from '../../controls/index.ts';
import { DECISION_VIEW, type DecisionRow, decisionView } from '../../decisions/index.ts';
import { type SummaryRow, summaryColumns, summaryView, type TaskRow } from '../../tasks/index.ts';
import type { Happening } from './happenings.ts';

type TaskFacts = SummaryRow & Pick<TaskRow, 'source' | 'requested_by' | 'proof'>;
type RunFacts = { id: number; number: number; label: string | null; report: Report | null };

async function byId<Row extends { id: number }>({ db }: Context, query: RawBuilder<Row>) {
  return new Map<unknown, Row>((await db.rows(query)).map((row) => [row.id, row]));
}

export async function messagesOf(ctx: Context, happenings: Happening[]) {
  const { caller, url } = ctx;
  const named = (column: 'task_id' | 'decision_id' | 'run_id') =>
    sql`any(${happenings.map((happening) => happening[column] ?? null)}::bigint[])`;
  const [tasks, decisions, runs] = await Promise.all([
    byId(
      ctx,
      sql<TaskFacts>`
      select ${summaryColumns(caller)}, t.source, t.requested_by, t.proof from tasks t where t.id = ${named('task_id')}`,
    ),
    byId(
      ctx,
      sql<DecisionRow>`
      select ${DECISION_VIEW} from decisions d left join tasks t on t.id = d.task_id where d.id = ${named('decision_id')}`,
    ),
    byId(
      ctx,
      sql<RunFacts>`
      select r.id, r.number, r.label, r.report from runs r where r.id = ${named('run_id')} and ${seesPersonal(caller, 'r')}`,
    ),
  ]);

  return happenings.map(({ type, at, position, ...happening }) => {
    const [taskRow, decisionRow, runRow] = [
      tasks.get(happening.task_id),
      decisions.get(happening.decision_id),
      runs.get(happening.run_id),
    ];
    const task =
      taskRow &&
      compact({
        ...summaryView(caller, taskRow),
        source: taskRow.source,
        requested_by: taskRow.requested_by,
        proof: taskRow.proof,
      });
    const decision = decisionRow && decisionView(decisionRow);
    const run =
      runRow &&
      compact({
        ref: refOf('run', runRow.number),
        label: runRow.label,
        report: type === 'run.ended' ? runRow.report : null,
      });
    const data = compact({
      change: position === undefined ? null : cursorAt(position),
      actor: happening.actor,
      by_agent: flag(happening.by_agent),
      via: happening.via,
      outcome: happening.outcome,
      details: happening.data,
      task,
      decision,
      run,
      url: url + (decision ? `/d/${decision.ref}` : task ? `/t/${task.ref}` : '/runs'),
    });
    return {
      type,
      subject: (decision ?? task ?? run)?.ref,
      body: JSON.stringify({ type, timestamp: at, data }),
    };
  });
}
