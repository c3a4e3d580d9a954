import { sql } from 'kysely';
import { line } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { takeNumbers } from '../../core/refs.ts';
import { capArguments } from '../people/index.ts';
import { readBudget } from './budget.ts';
import { nightOf } from './night.ts';
import { RUN, type Run } from './run.ts';
import { RUN_VIEW, type RunRow, runView } from './view.ts';

export const startRun = operation({
  name: 'start_run',
  description: 'Begin a stretch of unattended work. Caps given here can only tighten the night budget.',
  returns: '{run, remaining}',
  callers: 'agents',
  toolset: 'work',
  effect: 'adds',
  input: { label: line().optional(), ...capArguments((cap) => cap.optional()) },
  async run(ctx, { label, ...caps }) {
    const { db, caller } = ctx;
    const number = await takeNumbers(ctx, 'run');
    const run = await db.row(sql<Run & RunRow>`
      insert into runs as r (workspace_id, number, agent_id, person_id, key_id, project_id, label, caps)
      values (${caller.workspaceId}, ${number}, ${caller.actorId}, ${caller.personId}, ${caller.key?.id},
        ${caller.projectId}, ${label ?? null}, ${JSON.stringify(caps)})
      returning ${RUN}, ${RUN_VIEW}`);
    ctx.record({ type: 'run.started', run_id: run.id });
    const { remaining } = await readBudget(ctx, caller, nightOf(caller, run.started_at), run);
    return { run: runView(run), remaining };
  },
});
