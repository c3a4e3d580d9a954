// `nightdesk init`: describes a repository in `nightdesk.yaml`, makes its project, and registers it on this machine.
// Each step can be done again, so a second `init` finishes what a first one could not.
import { writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Refusal } from '../../core/errors.ts';
import { foldCase } from '../../core/text.ts';
import { onPath } from '../../platform/on-path.ts';
import { call } from '../cli/api.ts';
import { type Output, print } from '../cli/command.ts';
import { serverUrl } from '../cli/server.ts';
import { dim, lines, paragraphs, quoted } from '../cli/text.ts';
import { readSettingsFile } from './config/file.ts';
import { checkoutAround, SETTINGS_NAMES } from './config/find.ts';
import { makeKey, storedKey } from './config/key.ts';
import { proposeAgent, proposeCommands, proposedFile, proposeProject } from './config/proposal.ts';
import { register } from './config/registry.ts';
import { type Settings, settingsIn } from './config/settings.ts';
import { refuseTasksVersion } from './config/tasks-version.ts';
import { identify, locate } from './config/workplace.ts';
import { defaultBranch } from './git/base.ts';
import { Repository } from './git/repository.ts';
import { isRefusal } from './server.ts';

interface Options extends Output {
  project?: string;
  agent?: string;
  cwd?: string;
  move?: boolean;
}

/** Makes the project if it is new, and has it worked in this repository. */
async function setUpProject(
  project: string,
  known: { name: string; ids: string[] },
  move: boolean | undefined,
) {
  const made = await call('add_project', { title: project }).then(
    () => true,
    (error) => {
      if (!isRefusal(error, 'conflict')) throw error;
      return false;
    },
  );
  await call('set_repository', { project, ...known, move }).catch((error) => {
    if (!isRefusal(error, 'conflict')) throw error;
    const advice = 'To work it here instead, add --move. If this is another project, give it another name';
    throw new Refusal(
      'conflict',
      `${project} is worked in ${error.details?.repository}. ${advice} with --project, or in nightdesk.yaml.`,
    );
  });
  return made;
}

function refuseChanges(file: string, settings: Settings, options: Options): void {
  for (const key of ['project', 'agent'] as const) {
    if (options[key] !== undefined && foldCase(options[key]) !== foldCase(settings[key] ?? ''))
      throw new Refusal(
        'conflict',
        `${file} exists, and init does not change it. Set ${key} there, and run init again.`,
      );
  }
}

export async function init(options: Options): Promise<void> {
  const here = locate(resolve(options.cwd ?? '.'));
  const cwd = here.file || options.cwd ? here.cwd : (checkoutAround(here.cwd) ?? here.cwd);
  const repository = await Repository.around(cwd, tmpdir(), 'Nightdesk');
  if (!repository)
    throw new Refusal(
      'precondition_failed',
      `${cwd} is no git repository. Run \`git init\` and commit first.`,
    );
  if (here.file) await refuseTasksVersion(repository, here.file);

  const file = here.file ?? join(cwd, SETTINGS_NAMES[0]);
  const base = await defaultBranch(repository.git);
  const wrote = here.file
    ? undefined
    : proposedFile({
        project: options.project?.trim() || proposeProject(cwd),
        agent: options.agent ?? proposeAgent(),
        base: base === 'HEAD' ? undefined : base,
        ...proposeCommands(cwd),
      });
  const settings = wrote ? settingsIn(wrote) : readSettingsFile(file);
  if (!wrote) refuseChanges(file, settings, options);
  if ((await call('whoami')).kind === 'agent')
    throw new Refusal(
      'forbidden',
      "init is for a person, and NIGHTDESK_KEY is an agent's key. Unset it at a terminal, or set it to a key of your own.",
    );

  const { project, agent } = settings;
  const made =
    project !== undefined && (await setUpProject(project, await identify(cwd, repository), options.move));
  if (wrote) writeFileSync(file, wrote);
  register(cwd);
  const said: string[] = [];
  const [url, name] = [serverUrl(), agent ?? 'runner'];
  if (!(await storedKey(url, name, true))) await makeKey(url, name, (line) => said.push(line));

  print(options, { file, wrote, project, made_project: made }, (result) =>
    paragraphs(
      result.wrote
        ? lines(`Wrote ${result.file}:`, quoted(result.wrote.trimEnd()))
        : `Kept ${result.file} as it is.`,
      lines(
        result.project &&
          `${made ? 'Made the project' : 'Found the project'} ${result.project}. Its tasks are worked in this repository.`,
        ...said,
        agent &&
          !onPath(agent) &&
          `There is no \`${agent}\` on the PATH yet. Install it, or name another agent in the file.`,
      ),
      lines(
        'Next:',
        `  nightdesk doctor                    ${dim('# tries the sandbox, the set-up and the checks')}`,
        `  nightdesk add "Your task" --agent`,
        '  nightdesk runner --once',
      ),
    ),
  );
}
