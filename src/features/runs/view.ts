import { sql } from 'kysely';
import type { Caps, Report } from '../../../db/shapes.ts';
import { compact } from '../../core/compact.ts';
import { refOf } from '../../core/refs.ts';
import { nameOf } from '../people/index.ts';
import { spentByRun, spentView } from './budget.ts';

export interface RunRow {
  id: number;
  number: number;
  label: string | null;
  agent: string;
  caps: Partial<Caps>;
  started_at: Date;
  ended_at: Date | null;
  spent: Report['spent'];
  report: Report | null;
}

export const RUN_VIEW = sql`r.id, r.number, r.label, ${nameOf('r.agent_id')} as agent, r.caps, r.started_at,
  r.ended_at, r.report, ${spentByRun(sql`r.id`, sql`r.person_id`)} as spent`;

export function runView(run: RunRow) {
  const ended = run.report?.stopped === 'abandoned' ? 'abandoned' : 'ended';
  return compact({
    ref: refOf('run', run.number),
    status: run.ended_at ? ended : 'open',
    label: run.label,
    agent: run.agent,
    caps: Object.keys(run.caps).length > 0 ? run.caps : null,
    started_at: run.started_at.toISOString(),
    ended_at: run.ended_at?.toISOString(),
    spent: spentView(run.spent),
    report: run.report,
  });
}
