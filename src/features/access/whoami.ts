import { compact, flag } from '../../core/compact.ts';
import { operation } from '../../core/operation.ts';
import { visibleProjects } from '../projects/index.ts';

const MOST_PROJECTS = 50;

export const whoami = operation({
  name: 'whoami',
  description: "Your name, your person, your key's scope, and the projects.",
  returns: '{name, kind, person, workspace, timezone, scope, tools, project, projects}',
  callers: 'anyone',
  toolset: 'every',
  effect: 'reads',
  input: {},
  async run(ctx) {
    const { db, caller } = ctx;
    const [names, projects] = await Promise.all([
      db
        .selectFrom('actors')
        .innerJoin('workspaces', 'workspaces.id', 'actors.workspace_id')
        .select(['actors.name as person', 'workspaces.name as workspace'])
        .where('actors.id', '=', caller.personId)
        .executeTakeFirstOrThrow(),
      visibleProjects(ctx).select('title').orderBy('number', 'desc').limit(MOST_PROJECTS).execute(),
    ]);
    return compact({
      name: caller.name,
      kind: caller.kind,
      ...names,
      role: caller.kind === 'person' ? caller.role : null,
      shared: flag(caller.shared),
      timezone: caller.timezone,
      scope: caller.key?.scope,
      tools: caller.key?.tools,
      expires_at: caller.key?.expiresAt?.toISOString(),
      project: caller.projectId && projects[0]?.title,
      projects: projects.map(({ title }) => title),
    });
  },
});
