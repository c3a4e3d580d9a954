// One repository or folder that a runner works in, as its `nightdesk.yaml` and the command line describe it.
import { realpathSync, statSync } from 'node:fs';
import { homedir, hostname } from 'node:os';
import { dirname } from 'node:path';
import { Refusal } from '../../../core/errors.ts';
import { clip } from '../../../core/text.ts';
import type { Agent } from '../agents/agent.ts';
import { agentFor } from '../agents/index.ts';
import { Base } from '../git/base.ts';
import { isWithin } from '../git/files.ts';
import { hashOf } from '../git/layout.ts';
import { Repository } from '../git/repository.ts';
import { readSettingsFile } from './file.ts';
import { findSettingsFile } from './find.ts';
import type { Settings } from './settings.ts';
import { storeFor } from './store.ts';
import { refuseTasksVersion } from './tasks-version.ts';

/** The options that override the file. */
export interface Overrides {
  agent?: string;
  command?: string;
  allow?: string[];
  /** For the agent program. */
  args?: string[];
  project?: string;
  base?: string;
  setup?: string;
  worktrees?: string;
  sandbox?: boolean;
}

export interface Workplace {
  /** The folder of its `nightdesk.yaml`, or else the one that was named. */
  cwd: string;
  file: string | undefined;
  /** How the server knows it. */
  known: { name: string; ids: string[]; project: string | undefined };
  settings: Settings;
  agent: Agent;
  /** Absent outside git, where every agent works in `cwd` itself. */
  repository: Repository | undefined;
  /** Where its worktrees, logs and caches are kept. */
  store: string;
}

/** The folder that a workplace would have, and its file. */
export function locate(folder: string) {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw new Refusal('validation', `${folder} is not a folder.`);
  const file = findSettingsFile(realpathSync(folder));
  return { cwd: file ? dirname(file) : realpathSync(folder), file };
}

/** Its name on the server, and ids of which one stays the same when it is moved, cloned or made afresh. */
export async function identify(cwd: string, repository: Repository | undefined) {
  const name = `${hostname()}:${cwd}`;
  const { prefix = '' } = repository?.place ?? {};
  const ids = [...((await repository?.identity()) ?? []).map((id) => `${id} ${prefix}`), name];
  return { name: clip(name, 500), ids: ids.map((id) => hashOf(id).slice(0, 32)) };
}

function withOverrides(settings: Settings, { agent, command, project, base, setup }: Overrides): Settings {
  return {
    ...settings,
    ...((agent ?? command) !== undefined && { agent, command }),
    project: project ?? settings.project,
    base: base ?? settings.base,
    setup: setup === undefined ? settings.setup : [setup].filter((line) => line.trim()),
  };
}

/** The agent that a folder would be worked with. It touches neither git nor the server. */
export function chosenAgent(folder: string, overrides: Overrides): Agent {
  const { cwd, file } = locate(folder);
  const { allow = [], args = [], sandbox = true } = overrides;
  return agentFor({
    ...withOverrides(readSettingsFile(file), overrides),
    cwd,
    allow,
    args,
    sandboxed: sandbox,
  });
}

/** `author` makes its commits. */
export async function openWorkplace(
  folder: string,
  overrides: Overrides,
  author: string,
): Promise<Workplace> {
  const { cwd, file } = locate(folder);
  const settings = withOverrides(readSettingsFile(file), overrides);
  const agent = chosenAgent(folder, overrides);
  const store = storeFor(cwd, overrides.worktrees);
  const repository = await Repository.around(cwd, store, author);
  if (!repository && overrides.sandbox !== false && isWithin(realpathSync(homedir()), cwd)) {
    throw new Refusal(
      'precondition_failed',
      `${cwd} is no git repository, so agents would write to all of it, your home folder too. Run this in a project's folder.`,
    );
  }
  const [identity] = await Promise.all([
    identify(cwd, repository),
    repository && file && refuseTasksVersion(repository, file),
    repository && Base.named(repository.git, settings.base),
  ]);
  return { cwd, file, known: { ...identity, project: settings.project }, settings, agent, repository, store };
}
