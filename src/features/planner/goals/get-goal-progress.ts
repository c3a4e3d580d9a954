import { sql } from 'kysely';
import { compact } from '../../../core/compact.ts';
import type { Context } from '../../../core/context.ts';
import { addDays, DayClock, MOST_DAYS } from '../../../core/day-clock.ts';
import { line, readAs } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { percent, sum } from '../../../core/shares.ts';
import { DEFAULT_MINUTES, IS_STEP } from '../../tasks/index.ts';
import { type Aim, aimView, idOf, type Kind, readAims } from './aim.ts';

type Tally = Record<'tasks' | 'done' | 'minutes' | 'done_minutes' | 'done_lately', number> & {
  project_id: string;
};

function readWindow(text: string): 'active' | 'all' | number | undefined {
  const word = text.toLowerCase();
  if (word === 'active' || word === 'all') return word;
  const [, count, unit] = /^(\d+) ?(d|w|days?|weeks?)?$/.exec(word) ?? [];
  const days = Number(count) * (unit?.startsWith('w') ? 7 : 1);
  return days >= 1 && days <= MOST_DAYS ? days : undefined;
}

/** Steps are parts of their task, and a series is only the pattern of its dates. */
const tallies = ({ db }: Context, projects: Aim[], since: Date | null) =>
  db.rows(sql<Tally>`
    select project_id, count(*) as tasks, count(closed_at) as done, count(*) filter (where closed_at >= ${since}) as done_lately,
      sum(minutes) as minutes, coalesce(sum(minutes) filter (where closed_at is not null), 0) as done_minutes
    from (
      select project_id, closed_at, coalesce(duration_minutes, ${sql.lit(DEFAULT_MINUTES)}) as minutes from tasks t
      where project_id = any(${projects.map(({ id }) => id)}::uuid[]) and deleted_at is null and repeat is null
        and status not in ('proposed', 'cancelled') and (archived_at is null or status = 'done')
        and (parent_id is null or not ${IS_STEP('t')})) counted
    group by project_id`);

export const getGoalProgress = operation({
  name: 'get_goal_progress',
  description: 'Areas, goals and projects, with progress as a percentage weighted by duration.',
  returns:
    '{areas, goals: [{…, progress, tasks, done, projects}], standalone_projects}. `progress` is `null` where there is no task to measure',
  callers: 'anyone',
  toolset: 'day',
  effect: 'reads',
  workspaceWide: true,
  input: {
    goal: line().optional(),
    window: readAs('active, all, or a number of days such as 7d', readWindow)
      .optional()
      .describe('all adds the completed and archived; 7d adds done_lately'),
  },
  readOn: () => 'name one goal to read it whole',
  async run(ctx, { goal, window = 'active' }) {
    const { db, caller } = ctx;
    const only = goal === undefined ? undefined : await idOf(ctx, 'goal', goal);
    const [areas, allGoals, allProjects] = await Promise.all([
      db.rows(sql<{ id: string; title: string; color: string | null }>`
        select id, title, color from areas where workspace_id = ${caller.workspaceId} order by number`),
      readAims(ctx, 'goal'),
      readAims(ctx, 'project'),
    ]);
    const isShown = ({ status }: Aim) => window === 'all' || status === 'active';
    const goals = allGoals.filter((aim) => (only ? aim.id === only : isShown(aim)));
    // A completed project still counts towards its goal.
    const projectsOf = ({ id }: Aim) =>
      allProjects.filter(
        ({ above_id, status }) => above_id === id && (window === 'all' || status !== 'archived'),
      );
    const inShownGoal = ({ above_id }: Aim) => goals.some(({ id }) => id === above_id);
    const standalone = only ? [] : allProjects.filter((project) => !inShownGoal(project) && isShown(project));

    const clock = new DayClock(caller);
    const since =
      typeof window === 'number' ? new Date(clock.spanOf(addDays(clock.today, 1 - window)).start) : null;
    const counted = await tallies(ctx, [...goals.flatMap(projectsOf), ...standalone], since);
    async function view(kind: Kind, aim: Aim, projects: Aim[]) {
      const own = counted.filter(({ project_id }) => projects.some(({ id }) => id === project_id));
      const total = (name: Exclude<keyof Tally, 'project_id'>) => sum(own.map((tally) => tally[name]));
      return {
        ...(await aimView(ctx, kind, aim)),
        progress: percent(total('done_minutes'), total('minutes')),
        ...compact({
          tasks: total('tasks'),
          done: total('done'),
          done_lately: since && total('done_lately'),
        }),
      };
    }
    const projectViews = (projects: Aim[]) =>
      Promise.all(projects.map((project) => view('project', project, [project])));
    return {
      areas: areas.map(compact),
      goals: await Promise.all(
        goals.map(async (aim) => ({
          ...(await view(
            'goal',
            aim,
            projectsOf(aim).filter(({ status }) => status !== 'archived'),
          )),
          projects: await projectViews(projectsOf(aim)),
        })),
      ),
      standalone_projects: await projectViews(standalone),
    };
  },
});
