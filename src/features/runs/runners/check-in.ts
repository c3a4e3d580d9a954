import { sql } from 'kysely';
import { z } from 'zod';
import { compact } from '../../../core/compact.ts';
import { line, list } from '../../../core/fields.ts';
import { operation } from '../../../core/operation.ts';
import { findProject, readRepositories, repositoriesArgument } from '../../tasks/index.ts';
import { STATES } from './runner.ts';

/** For each agent. Past it, those that were heard from longest ago are forgotten. */
const MOST_RUNNERS = 20;

export const checkIn = operation({
  name: 'check_in',
  description: 'For a runner, twice a minute: say that it is alive, what it is doing and when it next wakes.',
  returns: '{missed_at?}: a wake that it was due for on this schedule, and has not seen through',
  callers: 'agents',
  effect: 'sets',
  ungoverned: true,
  heartbeat: true,
  input: {
    name: line().describe('Its machine and folder'),
    wakes: line(200).describe('A crontab expression, watch or once'),
    state: z
      .enum([...STATES, 'retired'])
      .describe('A stopped runner is expected back, and a retired one is not'),
    project: line().optional(),
    labels: list(line()).optional(),
    repositories: repositoriesArgument(),
    due_at: z.iso
      .datetime({ offset: true })
      .optional()
      .describe('The scheduled wake that it has yet to see through'),
  },
  async run(ctx, { name, wakes, state, project, labels = [], due_at, ...input }) {
    const { db, caller } = ctx;
    const ours = sql`person_id = ${caller.personId} and agent_id = ${caller.actorId}`;
    const same = sql`${ours} and name = ${name} and (wakes = 'once') = ${wakes === 'once'}`;
    if (state === 'retired') {
      db.send(sql`delete from runners where ${same}`);
      return { missed_at: undefined };
    }
    const projectId = project === undefined ? caller.projectId : (await findProject(ctx, project)).id;
    const repositories = input.repositories
      ? await readRepositories(ctx, input.repositories)
      : [{ name, ids: null, project_id: projectId }];
    const [missed] = await db.rows(
      sql<{ due_at: Date }>`select due_at from runners where ${same} and wakes = ${wakes} and due_at < now()`,
    );
    db.send(sql`
      insert into runners as r (workspace_id, person_id, agent_id, project_id, name, wakes, state, due_at,
        key_id, labels, repositories)
      values (${caller.workspaceId}, ${caller.personId}, ${caller.actorId}, ${projectId}, ${name}, ${wakes}, ${state},
        ${due_at === undefined ? null : new Date(due_at)}, ${caller.key?.id}, ${labels}, ${JSON.stringify(repositories)})
      on conflict (person_id, agent_id, name, (wakes = 'once')) do update set project_id = excluded.project_id,
        key_id = excluded.key_id, labels = excluded.labels, repositories = excluded.repositories,
        wakes = excluded.wakes, state = excluded.state, last_seen_at = now(),
        due_at = coalesce(excluded.due_at, case when r.wakes = excluded.wakes then r.due_at end)`);
    db.send(sql`
      delete from runners where id in (
        select id from runners where ${ours}
        order by wakes = 'once' and state = 'stopped', last_seen_at desc offset ${sql.lit(MOST_RUNNERS)})`);
    return compact({ missed_at: missed?.due_at.toISOString() });
  },
});
