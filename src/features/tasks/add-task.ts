import { z } from 'zod';
import { compact, pick } from '../../core/compact.ts';
import { line } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { pipelined } from '../../core/pipelined.ts';
import { refOf } from '../../core/refs.ts';
import { mayDelegate } from '../controls/index.ts';
import { checkRoomToAsk, decisionStatus, openDecision } from '../decisions/index.ts';
import { findWebhook } from '../notifications/index.ts';
import { findActor } from '../people/index.ts';
import { applyDate, firstPlace, placeArguments } from '../planner/index.ts';
import { currentRun } from '../runs/index.ts';
import { NOBODY, PLAIN_ARGUMENTS, readAssignee, taskArguments } from './arguments.ts';
import { checkWrite } from './claims.ts';
import { insertTasks, reserveTask } from './create.ts';
import { newCriterion } from './criteria.ts';
import { dueColumns, projectUnder } from './editing/placement.ts';
import { earlierFrom } from './editing/source.ts';
import { addDependencies, lockDependencies, lockGraph, makeRoomBelow, refuseCycles } from './graph.ts';
import { refreshOnly } from './readiness.ts';
import { readSummary } from './summary.ts';
import { lockTask, lockTaskById } from './task.ts';

export const addTask = operation({
  name: 'add_task',
  description:
    'Add a task, or a step under parent. With assignee "agent" or propose, a person must accept it first.',
  returns:
    '{task}, with `decision` for a proposal, or `existing: true` and a `note` when the source has made a task before',
  callers: 'anyone',
  toolset: 'every',
  forTaskKeys: true,
  effect: 'adds',
  input: {
    title: line(),
    ...taskArguments,
    ...placeArguments,
    source: line().optional().describe('kind:reference; makes one task ever'),
    requested_by: line().optional(),
    return_to: line().optional().describe('Webhook for the outcome'),
    propose: z.boolean().optional(),
  },
  peopleOnly: ['agent_ok', 'needs_plan', 'owner', 'repeat'],
  async run(ctx, input) {
    const { caller } = ctx;
    const byAgent = caller.kind === 'agent';
    if (input.parent !== undefined || input.depends_on || input.source) lockGraph(ctx);
    const existing = input.source && (await earlierFrom(ctx, input.source));
    if (existing) return existing;

    const assignment = input.assignee ? await readAssignee(ctx, input.assignee) : NOBODY;
    const parent = input.parent === undefined ? null : await lockTask(ctx, input.parent);
    if (parent) {
      await checkWrite(ctx, parent);
      await makeRoomBelow(ctx, parent);
    }
    const dependencies = input.depends_on ? await lockDependencies(ctx, input.depends_on) : [];
    const isStep = parent && !assignment.for_agents && assignment.assignee_id === null;
    // Agents do not hand themselves work, and a task key adds only steps without asking.
    const proposed =
      (byAgent && assignment.for_agents && !mayDelegate(ctx)) ||
      (caller.claim !== undefined && !isStep) ||
      input.propose === true;
    const fields = {
      title: input.title,
      ...pick(input, PLAIN_ARGUMENTS),
      references: input.references,
      labels: input.labels,
      criteria: input.acceptance_criteria?.map((text) => newCriterion(ctx, text)),
      ...dueColumns(ctx, input.due ?? null),
      source: input.source,
      requested_by: input.requested_by,
      return_to: input.return_to && (await findWebhook(ctx, input.return_to)).id,
      project_id: await projectUnder(ctx, parent, input.project, caller.projectId),
      parent_id: parent?.id,
      owner_id: input.owner
        ? (await findActor(ctx, input.owner, 'person')).id
        : (isStep && parent.owner_id) || caller.personId,
      ...assignment,
      guarded: assignment.for_agents,
      agent_ok: input.agent_ok,
      needs_plan: input.needs_plan,
      status: proposed ? ('proposed' as const) : undefined,
      blocked_reason: input.blocked_reason,
      blocked_by_agent: byAgent && input.blocked_reason !== undefined,
    };
    const sits = await firstPlace(ctx, fields, input);
    if (proposed) await checkRoomToAsk(ctx);

    const place = await reserveTask(ctx);
    insertTasks(ctx, [{ ...place, ...fields, ...sits }]);
    if (sits?.repeat) await applyDate(ctx, await lockTaskById(ctx, place.id));
    addDependencies(
      ctx,
      dependencies.map(({ id }) => [place.id, id]),
    );
    if (parent && dependencies.length > 0) await refuseCycles(ctx, place.id);
    if (parent || dependencies.length > 0)
      await refreshOnly(ctx, parent ? [place.id, parent.id] : [place.id]);
    if (!proposed) return { task: pipelined(readSummary(ctx, place.id)) };

    const { description, notes_for_agent, acceptance_criteria, assignee, source, requested_by } = input;
    const current = await currentRun(ctx, 'look');
    const run = current && refOf('run', current.number);
    const content = compact({
      description,
      notes_for_agent,
      acceptance_criteria,
      assignee,
      source,
      requested_by,
      run,
    });
    const decision = await openDecision(ctx, {
      kind: 'proposal',
      content,
      task: await lockTaskById(ctx, place.id),
    });
    return { task: pipelined(readSummary(ctx, place.id)), decision: decisionStatus(decision) };
  },
});
