import { sql } from 'kysely';
import { compact, flag } from '../../../core/compact.ts';
import { operation } from '../../../core/operation.ts';
import { refOf } from '../../../core/refs.ts';
import { visibleProjects } from '../../tasks/index.ts';
import { mayResetPassword } from './sign-in.ts';

const MOST_PROJECTS = 50;

export const whoami = operation({
  name: 'whoami',
  description: "Your name, your person, your key's scope, and the projects.",
  returns:
    '{name, kind, person, workspace, timezone, scope, tools, project, projects}, for a task key its `task`, and for a person `role`, `email`, `has_password` and `may_reset_password`',
  callers: 'anyone',
  toolset: 'every',
  forTaskKeys: true,
  effect: 'reads',
  input: {},
  async run(ctx) {
    const { db, caller } = ctx;
    const [{ email, has_password, ...names }, projects] = await Promise.all([
      db
        .selectFrom('actors')
        .innerJoin('workspaces', 'workspaces.id', 'actors.workspace_id')
        .innerJoin('people', 'people.id', 'actors.id')
        .select(['actors.name as person', 'workspaces.name as workspace', 'email'])
        .select(sql<boolean>`password_hash is not null`.as('has_password'))
        .where('actors.id', '=', caller.personId)
        .executeTakeFirstOrThrow(),
      visibleProjects(ctx).select('title').orderBy('number', 'desc').limit(MOST_PROJECTS).execute(),
    ]);
    const isPerson = caller.kind === 'person';
    return compact({
      name: caller.name,
      kind: caller.kind,
      ...names,
      role: isPerson ? caller.role : null,
      email: isPerson ? email : null,
      has_password: isPerson ? has_password : null,
      may_reset_password: isPerson ? mayResetPassword(caller, has_password) : null,
      shared: flag(caller.shared),
      timezone: caller.timezone,
      scope: caller.key?.scope,
      tools: caller.key?.tools,
      expires_at: caller.key?.expiresAt?.toISOString(),
      task: caller.claim && refOf('task', caller.claim.task),
      project: caller.projectId && projects[0]?.title,
      projects: projects.map(({ title }) => title),
    });
  },
});
