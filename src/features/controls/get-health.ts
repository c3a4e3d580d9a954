import { type RawBuilder, sql } from 'kysely';
import { compact } from '../../core/compact.ts';
import type { Context } from '../../core/context.ts';
import { inZone } from '../../core/local-time.ts';
import { operation } from '../../core/operation.ts';
import { countOf, totalOf } from '../../core/paging.ts';
import { seesProject, seesTask } from '../../core/visibility.ts';
import { visibleDecisions } from '../decisions/index.ts';
import { failingWebhooks, slackProblems } from '../notifications/index.ts';
import { failingCalendars } from '../planner/index.ts';
import { databaseNow, missedNights } from '../runs/index.ts';
import {
  IS_OVERDUE,
  IS_STEP,
  LISTED,
  OPEN,
  type SummaryRow,
  summaryColumns,
  summaryView,
  tasksWith,
} from '../tasks/index.ts';
import { readPause } from './pause.ts';

const TOP = 5;

/** How many of the caller's tasks `t` meet `where`, and the first few. */
async function tasksWhere({ db, caller }: Context, where: RawBuilder<unknown>, order = sql`t.id + 0`) {
  const tasks = sql`tasks t where ${seesTask(caller, 't')} and ${where} and ${LISTED} and t.status <> 'proposed'`;
  const [rows, { count }] = await Promise.all([
    db.rows(sql<SummaryRow>`
      select ${summaryColumns(caller)} from (select t.id from ${tasks} order by ${order} limit ${sql.lit(TOP)}) few, ${tasksWith('id', 'few.id', 't')}`),
    db.row(sql<{ count: number }>`select ${countOf(tasks)} as count`),
  ]);
  return { ...totalOf(count), items: rows.map((row) => summaryView(caller, row)) };
}

/** What keeps messages and calendars from arriving, keys from writing and runners from waking. These are a person's own, and no project's. */
async function faults(ctx: Context) {
  const { db, caller } = ctx;
  const keys = await db.rows(sql<{ name: string }>`
    select name from keys where person_id = ${caller.personId} and writes_disabled_at is not null and revoked_at is null
      and ${seesProject(caller, 'project_id')}`);
  // Going without Slack is no fault.
  const slack = caller.projectId
    ? []
    : (await slackProblems(ctx)).filter(({ problem }) => problem !== 'not_configured');
  return {
    keys_with_writes_disabled: keys.map(({ name }) => name),
    failing_slack: slack,
    failing_webhooks: await failingWebhooks(ctx),
    failing_calendars: await failingCalendars(ctx),
    missed_nights: await missedNights(ctx),
  };
}

export const getHealth = operation({
  name: 'get_health',
  description:
    'What needs attention: overdue, held, lapsed and blocked tasks, waiting decisions, failing deliveries.',
  returns:
    '{date, pause?, overdue, due_today, working, lapsed, blocked, waiting, done_today, oldest_open?, …}. Each group of tasks is `{total, items}`, with the first five',
  callers: 'anyone',
  toolset: 'every',
  effect: 'reads',
  input: {},
  async run(ctx) {
    const { db, caller } = ctx;
    const today = inZone(await databaseNow(ctx), caller.timezone).startOfDay();
    const [dawn, dusk] = [today, today.add({ days: 1 })].map((time) => new Date(time.epochMilliseconds));
    const agents = sql`t.holder_id = any(array(select id from actors where workspace_id = ${caller.workspaceId}))`;
    const done = sql`t.status = 'done' and t.closed_at >= ${dawn} and (t.parent_id is null or not ${IS_STEP('t')})`;
    const decisions = (kind: string) =>
      countOf(sql`${visibleDecisions(ctx)} and d.status = 'open' and d.kind ${sql.raw(kind)}`);
    const lapsed = sql`t.closed_at is null and t.id = any(array(
      select task_id from past_claims
      where workspace_id = ${caller.workspaceId} and outcome = 'lapse' and ended_at > now() - interval '1 day'
      union select t.id from tasks t where ${agents} and t.lease_expires_at <= now()))`;
    const oldest = sql`t.number = (
      select min(first.number) from unnest(${OPEN}::text[]) wanted (status), lateral (
        select t.number from tasks t where ${seesTask(caller, 't')} and ${LISTED} and t.status = wanted.status
        order by t.number limit 1) first)`;

    return compact({
      date: today.toPlainDate().toString(),
      pause: await readPause(ctx),
      overdue: await tasksWhere(ctx, IS_OVERDUE, sql`t.due_at`),
      due_today: await tasksWhere(
        ctx,
        sql`t.closed_at is null and t.due_at >= now() and t.due_at < ${dusk}`,
        sql`t.due_at`,
      ),
      working: await tasksWhere(ctx, sql`${agents} and t.lease_expires_at > now()`),
      lapsed: await tasksWhere(ctx, lapsed),
      blocked: await tasksWhere(ctx, sql`t.blocked_reason is not null and t.closed_at is null`),
      waiting: await db.row(
        sql<{
          decisions: number;
          proposals: number;
        }>`select ${decisions("<> 'proposal'")} as decisions, ${decisions("= 'proposal'")} as proposals`,
      ),
      done_today: {
        with_proof: await tasksWhere(ctx, sql`${done} and t.proof is not null`, sql`t.closed_at desc`),
        without_proof: await tasksWhere(ctx, sql`${done} and t.proof is null`, sql`t.closed_at desc`),
      },
      oldest_open: (await tasksWhere(ctx, oldest)).items[0],
      ...(await faults(ctx)),
    });
  },
});
