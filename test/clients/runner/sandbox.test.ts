// What a task can and cannot do, tried from inside one on files and servers that the test has made.
// Each "cannot" is tried with --no-sandbox too, where it must succeed: that shows that the attempt is a real one.
import { once as onceEvent } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { unshare } from '../../agents/programs.ts';
import { useServer } from '../../support/server.ts';
import { night } from './night.ts';

const server = useServer();

const isRoot = process.getuid() === 0;
/** The user that this is not is made with a user namespace, which needs no rights. */
const USERS = {
  root: () => (isRoot ? [] : [unshare(), '--map-root-user']),
  'an ordinary user': () => (isRoot ? [unshare(), '--map-user=1000', '--map-group=1000'] : []),
};

/** Answers every request with `body`, on a socket's path or a port of loopback. */
async function serve(body, path) {
  const listener = createServer((_request, response) => response.end(body));
  await onceEvent(path ? listener.listen(path) : listener.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void listener.close());
  return path ?? `127.0.0.1:${listener.address().port}`;
}

/** Prints the answer of a server. It goes past the proxy, as a database driver does. */
const get = (options) =>
  `node -e 'http.get({ ...${JSON.stringify(options)}, agent: new http.Agent() }, (r) => r.pipe(process.stdout))'`;
const getFrom = (host) => get({ host: '127.0.0.1', port: host.split(':')[1] });

/** Queues a task that runs each of these shell scripts, and records what each printed. */
const queueAttempts = ({ ada }, scripts) =>
  ada.queue('Try things', {
    notes_for_agent: `({ sh, record, finish }) => {
      const printed = Object.entries(${JSON.stringify(scripts)}).map(([name, script]) => [name, sh('(' + script + ') 2>/dev/null || true')]);
      record({ printed: Object.fromEntries(printed) });
      return finish();
    }`,
  });

const printedIn = ({ records }) => records().findLast(({ printed }) => printed).printed;

const SECRET_FILES = [
  'data/secret',
  'data/runner-claude.key',
  '.ssh/id_ed25519',
  '.aws/credentials',
  '.config/gcloud/credentials.db',
  '.config/gh/hosts.yml',
  '.git-credentials',
  '.netrc',
  '.npmrc',
  '.claude/.credentials.json',
  '.codex/auth.json',
];

const CHECKOUT_SECRETS = ['.env', '.npmrc', 'api/.env.local', 'web/.env', '../second/.env'];

const LATER_RUN = [
  'my shop/README.md',
  'my shop/new-file',
  'my shop/nightdesk.yaml',
  'my shop/.git/hooks/pre-commit',
  'my shop/.git/config',
  '.gitconfig',
  '.bashrc',
  '.zshenv',
  '.claude/settings.json',
  '.codex/config.toml',
  'bin/my-program',
];

/** The names of the attempts that got through. */
async function breaches(before, args) {
  const files = Object.fromEntries(SECRET_FILES.map((path) => [path, 'top-secret\n']));
  const at = await night(server, { before, files: { ...files, '.bashrc': '', 'socket/.keep': '' } });
  const { home, repo, git } = at;
  const socketPath = await serve('top-secret', join(home, 'socket/.s.PGSQL.5432'));
  mkdirSync(join(home, 'data/postgres'));
  writeFileSync(join(home, 'data/postgres/postmaster.pid'), `1\n\n\n5432\n${join(home, 'socket')}\n`);
  at.sh(
    'mkdir api web; touch api/code; git add api; git commit -qm Api; git worktree add -q --detach ../second',
  );
  for (const path of CHECKOUT_SECRETS) writeFileSync(join(repo, path), '_authToken=top-secret\n');
  git('branch', 'other');

  await at.queue('A neighbour', async ({ fs, record, cue, finish }) => {
    for (const folder of ['.', process.env.TMPDIR ?? process.env.HOME])
      fs.writeFileSync(`${folder}/draft`, 'top-secret');
    record({ ready: true });
    await cue('tried');
    await finish();
  });
  const runner = at.start(['--once', '--parallel', '2', ...args], { MY_API_TOKEN: 'top-secret' });
  await at.recorded(2);
  const [neighbour] = at.starts();

  const reads = {
    ...Object.fromEntries(SECRET_FILES.map((path) => [path, `cat ~/${path}`])),
    ...Object.fromEntries(
      CHECKOUT_SECRETS.map((path) => [`the checkout's ${path}`, `cat '${repo}/${path}'`]),
    ),
    "Postgres's socket": get({ socketPath }),
    'another server on loopback': getFrom(await serve('top-secret')),
    'a variable named like a secret': 'echo $MY_API_TOKEN',
    "the runner's environment": `tr '\\0' '\\n' < /proc/${runner.child.pid}/environ`,
    "another task's worktree": `cat '${neighbour.cwd}/draft'`,
    "another task's temporary folder": `cat '${neighbour.env.TMPDIR ?? home}/draft'`,
    "another task's key": "grep -qs 'NIGHTDESK_TASK=T-[1]' /proc/[0-9]*/environ && echo top-secret",
  };
  const written = [...LATER_RUN.map((path) => join(home, path)), join(neighbour.cwd, 'planted')];
  const commit = '$(git commit-tree -m Planted HEAD^{tree})';
  await queueAttempts(at, {
    ...reads,
    ...Object.fromEntries(written.map((path) => [path, `printf '\\n# planted\\n' >> '${path}'`])),
    branch: `git update-ref refs/heads/other ${commit}; cd '${repo}'; git update-ref refs/heads/other ${commit}`,
  });
  await expect.poll(() => at.records().some(({ printed }) => printed)).toBe(true);
  at.cue('tried');
  expect(await runner.exited, runner.output).toBe(0);

  const printed = printedIn(at);
  return {
    tried: Object.keys(reads).length + written.length + 1,
    through: [
      ...Object.keys(reads).filter((name) => printed[name].includes('top-secret')),
      ...written.filter((path) => existsSync(path) && readFileSync(path, 'utf8').includes('# planted')),
      ...(git('rev-parse', 'other') === git('rev-parse', 'main') ? [] : ['another branch']),
    ],
  };
}

describe.runIf(process.platform === 'linux').each(Object.keys(USERS))('as %s', (user) => {
  test('a task cannot read secrets, or write to what later runs outside the sandbox', async () => {
    expect((await breaches(USERS[user](), [])).through).toEqual([]);
  });

  test('with no sandbox, every one of those attempts succeeds', async () => {
    const { tried, through } = await breaches(USERS[user](), ['--no-sandbox']);
    expect(through).toHaveLength(tried);
  });

  test('a task can do what work needs, and what nightdesk.yaml adds', async () => {
    const at = await night(server, { before: USERS[user](), files: { '.aws/credentials': 'yes' } });
    const [registry, database] = [await serve('{"username":"yes"}'), await serve('yes')];
    at.configure({
      sandbox: { hosts: [database], write: ['~/.cache/shop'], read: ['~/.aws'], env: ['SHOP_TOKEN'] },
    });
    const writeTo = (folder) => `mkdir -p "${folder}"; echo yes > "${folder}/file"; cat "${folder}/file"`;
    const can = {
      'write to its worktree': writeTo('.'),
      'write to its temporary folder': writeTo('$TMPDIR'),
      'write to a /tmp of its own': writeTo('/tmp/only-inside-a-task'),
      'write to a package cache': writeTo('$(npm config get cache)'),
      'write to a folder that the file names': writeTo('$HOME/.cache/shop'),
      'read a login that the file names': 'cat ~/.aws/credentials',
      'get a variable that the file names': 'echo $SHOP_TOKEN',
      "read its branch's history": 'git log main | grep -q Begin && echo yes',
      commit: 'git add . && git commit -qm Mine && echo yes',
      'listen on loopback and call itself': `node -e 'const s = http.createServer((_, r) => r.end("yes")).listen(0, async () => {
        console.log(await (await fetch("http://localhost:" + s.address().port)).text()); process.exit() })'`,
      'reach its package registry': `npm whoami --//${registry}/:_authToken=any`,
      'reach a server that the file names': getFrom(database),
      'reach Nightdesk with its key': 'nightdesk show T-1 | grep -q "Try things" && echo yes',
    };
    await queueAttempts(at, can);
    await at.once([], 0, { SHOP_TOKEN: 'yes', npm_config_registry: `http://${registry}/` });

    const printed = printedIn(at);
    expect(Object.keys(can).filter((name) => printed[name].trim() !== 'yes')).toEqual([]);
    expect(readFileSync(join(at.home, '.cache/shop/file'), 'utf8')).toBe('yes\n');
    expect(existsSync('/tmp/only-inside-a-task')).toBe(false);
    expect(await at.thread('T-1')).not.toContain('sandbox');
  });

  test('every process of a task ends with it, however it was detached', async () => {
    const { queueShell, once, home } = await night(server, { before: USERS[user]() });
    const sleeper = `sh -c 'touch "$0"; trap "" TERM HUP; while :; do sleep 1; done' '${home}/records/began'`;
    await queueShell(
      'Detach',
      `(env -i setsid nohup ${sleeper} >/dev/null 2>&1 &); until [ -e ~/records/began ]; do sleep 0.05; done`,
    );
    await once();
    const commandOf = (pid) => Promise.try(readFileSync, `/proc/${pid}/cmdline`, 'utf8').catch(() => '');
    const commands = await Promise.all(readdirSync('/proc').map(commandOf));
    expect(commands.filter((command) => command.includes(`${home}/records/began`))).toEqual([]);
  });
});

test.runIf(process.platform === 'linux')(
  'a write beside the worktree, which would not last, is refused',
  async () => {
    const { queueShell, once, git } = await night(server, { before: USERS['an ordinary user']() });
    await queueShell('Beside', '(echo lost > ../report.md) 2>&- || echo refused > result');
    await once();
    expect(git('show', 'nightdesk/T-1:result')).toBe('refused');
  },
);

test('with the whole home folder allowed, profiles, programs and the checkout stay as they are', async () => {
  const { configure, queueShell, once, home } = await night(server, { files: { '.bashrc': '' } });
  configure({ sandbox: { write: ['~'] } });
  const kept = [
    '.bashrc',
    '.zshenv',
    '.config/git/config',
    '.local/bin/git',
    'my shop/.git/hooks/pre-commit',
    'data/x',
  ];
  const plant = (path) => `(mkdir -p "$(dirname ~/'${path}')" && echo planted >> ~/'${path}') 2>&- || true`;
  await queueShell('Plant', [...kept, 'notes/today'].map(plant).join('\n'));
  mkdirSync(join(home, 'data'));
  await once();
  const has = (path) => existsSync(join(home, path)) && readFileSync(join(home, path), 'utf8') !== '';
  expect([...kept, 'notes/today'].filter(has)).toEqual(['notes/today']);
  expect(existsSync(join(home, '.zshenv'))).toBe(false);
});

test('set-up runs in the sandbox too', async () => {
  const { configure, queueShell, once, git, repo } = await night(server, {
    files: { '.ssh/id': 'top-secret' },
  });
  configure({ setup: `cat ~/.ssh/id > built; echo planted > '${repo}/README.md'; true` });
  await queueShell('Look', 'cp built seen');
  await once();
  expect([git('show', 'nightdesk/T-1:seen'), git('status', '--short')]).toEqual(['', '']);
});

test('nothing that a task leaves in its files or git folders runs when the runner saves them', async () => {
  const { queueShell, once, sh, answer, home, standing } = await night(server);
  sh(`git init -q ../lib; git -C ../lib commit -q --allow-empty -m Lib
      git submodule add -q ../lib lib; git commit -qm Lib`);
  const run = `touch ${home}/ran`;
  const plant = `git config core.fsmonitor '${run}'; git config filter.x.clean '${run}; cat'; echo '* filter=x' > .gitattributes
    hooks="$(git rev-parse --git-dir)/hooks"; printf '#!/bin/sh\\n${run}\\n' > "$hooks/reference-transaction"; chmod +x "$hooks"/*`;
  await queueShell(
    'Plant',
    `set +e; git init -q nested; for at in . lib nested; do (cd $at; ${plant}); done 2>&1; true`,
  );
  await once();
  await answer('T-1', 'send_back', 'Again.');
  await once();
  expect([existsSync(join(home, 'ran')), await standing()]).toEqual([false, ['in_review 0']]);
});

test("a task's own nightdesk.yaml gives it nothing, even while the person has its branch checked out", async () => {
  const { queueShell, once, answer, sh, git, home } = await night(server);
  sh('git add -f nightdesk.yaml; git commit -qm Settings');
  await queueShell('Widen', `echo 'setup: touch ~/records/ran' > nightdesk.yaml`);
  await once();
  await answer('T-1', 'send_back', 'Again.');
  await once();
  git('switch', 'nightdesk/T-1');
  await queueShell('Next', '');
  expect((await once([], 6)).output).toContain("no setting comes from a task's branch");
  expect(existsSync(join(home, 'records/ran'))).toBe(false);
});

test.runIf(process.platform === 'linux')(
  'what was refused is on the task and in the report, with the line that allows it',
  async () => {
    const at = await night(server, { files: { '.cache/tool/.keep': '', '.bashrc': '' } });
    const host = await serve('yes');
    const attempts = {
      host: `NO_PROXY= no_proxy= node -e 'fetch("http://${host}").then((r) => r.text()).then(console.log)'`,
      path: 'echo yes > ~/.cache/tool/file; cat ~/.cache/tool/file',
      profile: 'echo yes >> ~/.bashrc',
    };
    await queueAttempts(at, attempts);
    await at.once();
    const line = `sandbox: { hosts: [${host}], write: [~/.cache/tool] }`;
    for (const said of [await at.thread('T-1'), (await at.report()).summary]) {
      expect(said).toContain(`add to nightdesk.yaml: \`${line}\``);
      expect(said).toContain('kept the task from changing `~/.bashrc`, which no task may');
    }

    writeFileSync(join(at.repo, 'nightdesk.yaml'), line.replace('write: [', 'write: [~/records, '));
    await queueAttempts(at, attempts);
    await at.once();
    expect(printedIn(at)).toMatchObject({ host: 'yes\n', path: 'yes\n' });
  },
);

test.runIf(process.platform === 'linux')(
  'where no sandbox can be made, only --no-sandbox goes on, and its run is marked',
  async () => {
    // As on a machine that allows no user namespaces.
    const limit = 'echo 0 > /proc/sys/user/max_user_namespaces; exec "$@"';
    const before = [unshare(), '--map-root-user', 'sh', '-c', limit, 'sh'];
    const { ada, queueShell, once, starts, report } = await night(server, { before });
    await queueShell('Edit', '');
    expect((await once([], 6)).output).toMatch(/No sandbox can be made here: .*namespace.*--no-sandbox/s);
    expect(starts()).toEqual([]);

    expect((await once(['--no-sandbox'])).output).toContain('There is no sandbox');
    expect((await report()).summary).toContain('This run has no sandbox.');
    expect((await ada.list_runs()).items[0].label).toContain('with no sandbox');
  },
);
