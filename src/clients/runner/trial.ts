// For `nightdesk doctor`: tries in a repository what a night would do there, with no task and no model.
import { dirname, join } from 'node:path';
import { shellWord } from '../../platform/shell.ts';
import { type Finding, failed, ok, skipped } from '../cli/finding.ts';
import { serverUrl } from '../cli/server.ts';
import { lines } from '../cli/text.ts';
import { storedKey } from './config/key.ts';
import { openWorkplace, type Workplace } from './config/workplace.ts';
import { Base, type BaseCommit } from './git/base.ts';
import { remove } from './git/files.ts';
import type { Repository } from './git/repository.ts';
import { Worktree } from './git/worktree.ts';
import { nameOfSetUp, runSetUp, setUpWorktree } from './loop/set-up.ts';
import { Launcher } from './process/launcher.ts';
import type { Exit } from './process/program.ts';
import { makeTaskFolders, type TaskFolders } from './process/task-folders.ts';
import { startWatchdog } from './process/watchdog.ts';
import { Sandbox } from './sandbox/sandbox.ts';

/** No task has this name, so the runner never takes the trial's worktree for a task's. */
const NAME = 'doctor';
const LIMIT_MINUTES = 30;

type Step = [name: string, finding: Finding];

/** Makes a launcher whose refusals are those of one step. */
type Launch = () => Launcher;

function failure(what: string, exit: Exit | undefined, launcher: Launcher): Finding {
  const last = exit?.output.split('\n').slice(-12).join('\n');
  return failed(launcher.withoutSecrets(lines(what, last, String(launcher.refusals))));
}

/** A runner with no terminal cannot make one. */
async function findKey({ agent }: Workplace): Promise<Finding> {
  const name = agent.program ?? 'runner';
  if (await storedKey(serverUrl(), name, true)) return ok(`The runner has a key for the agent ${name}`);
  if (process.env.NIGHTDESK_KEY)
    return skipped("None is stored, so the runner needs an agent's in NIGHTDESK_KEY.");
  return failed(`The runner has no key for the agent ${name}. Run \`nightdesk init\` again.`);
}

async function tryAgent({ agent }: Workplace, launcher: Launcher): Promise<Finding> {
  if (!agent.program) return skipped(`${agent.title} is your own command, so it is not started.`);
  const version = await launcher.agent({ argv: [agent.program, '--version'] });
  if (!version.ok) return failure(`${agent.title} ${version.how} in the sandbox.`, version, launcher);
  const signIn = agent.signIn?.();
  if (signIn && !(await launcher.agent({ argv: signIn.check })).ok)
    return failed(`${agent.title} is not signed in, as the sandbox sees it. ${signIn.advice}`);
  const warning = agent.billingWarning?.();
  const found = `${agent.title} ${/\d[\w.-]+/.exec(version.output)?.[0] ?? ''} starts in the sandbox`;
  return warning ? failed(warning) : ok(`${found}${signIn ? ', and is signed in' : ''}`);
}

async function* tryCommands(
  workplace: Workplace,
  folders: TaskFolders,
  base: BaseCommit | undefined,
  launch: Launch,
): AsyncGenerator<Step> {
  const { setup, copy, checks } = workplace.settings;
  const { worktree } = folders;
  const on = base ? ` on ${base.name}` : '';
  const launcher = launch();
  const unready = await (worktree && base
    ? setUpWorktree(workplace, worktree, base, launcher)
    : runSetUp(workplace, launcher));
  const done = lines(
    [...copy.map((path) => `copy ${shellWord(path)}`), ...setup].join(', then ') + on,
    String(launcher.refusals),
  );
  if (unready) yield ['setup', failure(unready.fault, unready.exit, launcher)];
  else yield ['setup', setup.length + copy.length > 0 ? ok(done) : skipped('nightdesk.yaml has none.')];

  if (unready || checks.length === 0)
    return yield ['checks', skipped(unready ? 'They need the set-up.' : 'nightdesk.yaml has none.')];
  if (base) await worktree?.handOver('agent', base);
  for (const line of checks) {
    const checker = launch();
    const exit = await checker.command(line);
    const finding = exit.ok
      ? ok(lines(`${line} passes${on}`, String(checker.refusals)))
      : failure(`${line} ${exit.how}${on}.`, exit, checker);
    yield ['checks', finding];
  }
}

/** A worktree of the base that belongs to no task. Disposing of `held` deletes it. */
async function checkOutBase(workplace: Workplace, { git, place }: Repository, held: AsyncDisposableStack) {
  const named = await Base.named(git, workplace.settings.base);
  await named.fetch();
  const base = await named.current();
  const worktree = new Worktree(place, NAME, `nightdesk-${NAME}`);
  held.use(await worktree.lock());
  const discard = () => {
    worktree.discard();
    worktree.record.erase();
    remove(worktree.layout.keptFolder);
  };
  discard();
  held.defer(discard);
  await worktree.checkOut(base.commit, nameOfSetUp(workplace));
  return { base, worktree };
}

/** Gives each finding as soon as it is known, since the checks may take minutes. */
export async function* tryWorkplace(folder: string): AsyncGenerator<Step> {
  await using held = new AsyncDisposableStack();
  let step = 'file';
  try {
    const workplace = await openWorkplace(folder, {}, NAME);
    const { file, repository, store } = workplace;
    yield ['file', ok(`${file} is valid`)];

    step = 'its key';
    yield [step, await findKey(workplace)];

    step = 'sandbox';
    const sandbox = held.use(await Sandbox.start(serverUrl(), dirname(store)));
    yield ['sandbox', ok('A command runs in it')];

    step = 'base';
    const { base, worktree } = (repository && (await checkOutBase(workplace, repository, held))) ?? {};
    if (base)
      yield ['base', base.warning ? failed(base.warning) : ok(`${base.name}, at ${base.commit.slice(0, 7)}`)];

    step = 'agent';
    const watchdog = held.use(startWatchdog());
    const folders = held.use(makeTaskFolders(workplace, NAME, worktree));
    const log = join(store, `${NAME}.log`);
    const launch = () =>
      new Launcher({
        workplace,
        folders,
        sandbox,
        watchdog,
        env: {},
        log,
        stop: AbortSignal.timeout(LIMIT_MINUTES * 60_000),
      });
    yield ['agent', await tryAgent(workplace, launch())];

    step = 'setup';
    yield* tryCommands(workplace, folders, base, launch);
  } catch (error) {
    yield [step, failed((error as Error).message)];
  }
}
