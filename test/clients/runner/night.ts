// A real git repository, and the built runner at work in it with the scripted agent.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'vitest';
import { folderWith } from '../../support/cli.ts';
import { launch } from '../../support/process.ts';
import { brief } from '../../support/work.ts';

const STAND_IN = `#!/bin/sh\nexec '${process.execPath}' '${join(import.meta.dirname, 'stand-in.js')}' "$@"\n`;
/** Notes when the machine is kept awake, and when no longer. */
const AWAKE = '#!/bin/sh\necho held > "$RECORDS.awake"; cat; echo freed >> "$RECORDS.awake"\n';

const GITCONFIG = `[user]
name = Ada
email = ada@example.com
[init]
defaultBranch = main
[protocol "file"]
allow = always
`;

/** The live processes that a task of this night has started. In the sandbox they have other ids than outside. */
function processesOfTasks(records) {
  const isOurs = (environment) => environment.includes(records) && environment.includes('NIGHTDESK_TASK=');
  if (process.platform !== 'linux')
    return execFileSync('ps', ['-AEww'], { encoding: 'utf8' }).split('\n').filter(isOurs);
  return readdirSync('/proc').filter((pid) => {
    try {
      return isOurs(readFileSync(`/proc/${pid}/environ`, 'latin1'));
    } catch {
      return false;
    }
  });
}

/** `before` is a command that runs the runner, such as `unshare`. */
export async function night(server, { git: inGit = true, key = {}, files = {}, before = [] } = {}) {
  const programs = {
    // Never started: the runner only looks for it. test/agents has the real programs.
    codex: '#!/bin/sh\nexit 1\n',
    'my-agent': STAND_IN,
    'systemd-inhibit': AWAKE,
    caffeinate: AWAKE,
  };
  const home = realpathSync(
    folderWith({
      ...Object.fromEntries(Object.entries(programs).map(([name, script]) => [`bin/${name}`, script])),
      '.gitconfig': GITCONFIG,
      'my shop/README.md': 'Shop\n',
      'my shop/.gitignore': 'built\n',
      'records/all': '',
      ...files,
    }),
  );
  for (const name of Object.keys(programs)) chmodSync(join(home, 'bin', name), 0o755);
  const [repo, RECORDS] = [join(home, 'my shop'), join(home, 'records/all')];
  const person = { encoding: 'utf8', stdio: 'pipe', env: { PATH: process.env.PATH, HOME: home } };
  const git = (...args) => execFileSync('git', args, { cwd: repo, ...person }).trim();
  /** Runs a shell script as the person. */
  const sh = (script, cwd = repo) => execFileSync('sh', ['-ec', script], { cwd, ...person }).trim();
  if (inGit)
    for (const args of [
      ['init', '-b', 'main'],
      ['add', '.'],
      ['commit', '-m', 'Begin'],
    ])
      git(...args);

  /** Writes nightdesk.yaml, which git ignores. The scripted agent may always write its records. */
  const configure = ({ sandbox = {}, ...settings } = {}) => {
    const write = [dirname(RECORDS), ...(sandbox.write ?? [])];
    writeFileSync(
      join(repo, 'nightdesk.yaml'),
      JSON.stringify({ ...settings, sandbox: { ...sandbox, write } }),
    );
  };
  if (inGit) writeFileSync(join(repo, '.git/info/exclude'), 'nightdesk.yaml\n');
  configure();

  const ada = await server.workspace();
  const agent = await ada.agent('claude', key);
  const env = {
    HOME: home,
    TZ: process.env.TZ,
    PATH: [join(home, 'bin'), dirname(process.execPath), process.env.PATH].join(':'),
    NIGHTDESK_HOME: join(home, 'data'),
    NIGHTDESK_URL: server.url,
    NIGHTDESK_KEY: agent.key,
    RECORDS,
  };
  const records = () =>
    readFileSync(RECORDS, 'utf8')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const start = (args, more = {}) => {
    const named = args.includes('--agent') || args.includes('--command');
    const all = ['runner', '--cwd', repo, ...(named ? [] : ['--command', 'my-agent']), ...args];
    return launch(all, { ...env, ...more }, { before });
  };
  return {
    ada,
    agent,
    home,
    repo,
    env,
    git,
    sh,
    records,
    configure,
    start,
    /** Queues a task that the stand-in works by running `script`. */
    queue: (title, script, fields = {}) => ada.queue(title, { notes_for_agent: String(script), ...fields }),
    /** Queues a task whose agent runs a shell script, and asks for a review. */
    queueShell: (title, script, fields = {}) =>
      ada.queue(title, {
        notes_for_agent: `({ sh, finish }) => (sh(${JSON.stringify(`set -e\n${script}`)}), finish())`,
        ...fields,
      }),
    /** Answers a task's open decision. */
    async answer(task, choice, note) {
      const open = (await ada.list_decisions({ task })).items.find(({ status }) => status === 'open');
      await ada.decide({ decision: open.ref, choice, note });
    },
    /** All that has been said on a task. */
    thread: async (task) => ((await brief(ada, task)).thread ?? []).map(({ body }) => body).join('\n'),
    worktreeOf: (task) => records().find((record) => record.prompt && record.ref === task).cwd,
    /** Works the queue, and gives the runner once it has exited with `status`. */
    async once(args = [], status = 0, more = {}) {
      const runner = start(['--once', ...args], more);
      expect(await runner.exited, runner.output).toBe(status);
      return runner;
    },
    cue: (name) => writeFileSync(`${RECORDS}.${name}`, ''),
    awake: () => existsSync(`${RECORDS}.awake`) && readFileSync(`${RECORDS}.awake`, 'utf8'),
    starts: (ref) => records().filter((record) => record.prompt && (!ref || record.ref === ref)),
    // An agent that prints a gigabyte first can outlast the usual wait on a busy machine.
    recorded: (count) =>
      expect.poll(() => records().length, { timeout: 50_000 }).toBeGreaterThanOrEqual(count),
    survivors: () => processesOfTasks(RECORDS),
    report: async () => (await ada.list_runs()).items[0]?.report,
    /** Each task's status, strikes and whether it is held, in order. */
    standing: async () =>
      (
        await server.sql(
          `select concat_ws(' ', status, strikes, case when claim_id is not null then 'held' end) as line
           from tasks where workspace_id = $1 order by number`,
          [ada.workspaceId],
        )
      ).map(({ line }) => line),
  };
}
