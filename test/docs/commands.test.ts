// Each page's shell commands, typed in order at a terminal on the server's machine. The agent is a script.
import { execFile, execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, inject, test } from 'vitest';
import { shellWord } from '../../src/platform/shell.ts';
import { writeLogin } from '../../src/platform/stored-login.ts';
import { asTerminal, BIN, folderWith } from '../support/cli.ts';
import { collectMessages } from '../support/feed.ts';
import { newDatabase } from '../support/postgres.ts';
import { useServer } from '../support/server.ts';
import { PAGES } from './pages.ts';

// It has no worker, so the pages' example addresses are never called.
const server = useServer();

const NOT_RUN = [
  // They install, build or test the checkout that this runs in.
  /^npm /,
  // e2e/start.test.ts runs it.
  /nightdesk start$/,
  // They need programs that the tests do not install.
  /^(docker|caddy) |completion (zsh|fish)/,
];

const commandsOf = (text) =>
  [...text.matchAll(/^```sh\n([\s\S]*?)^```/gm)]
    .flatMap(([, block]) => block.split(/(?<!\\)\n/))
    .filter((command) => command && !NOT_RUN.some((pattern) => pattern.test(command)));

const FILES = {
  'bin/nightdesk': `#!/bin/sh\nexec node --import ${shellWord(asTerminal(100))} ${shellWord(BIN)} "$@"\n`,
  'bin/claude': '#!/bin/sh\ncat > brief.md\nnightdesk done --summary "Cached it."\n',
  '.gitconfig': '[user]\nname = Ada\nemail = ada@example.com\n',
  '.npmrc': 'offline=true\naudit=false\nupdate-notifier=false\n',
  'shop/package.json': '{}',
  'shop/package-lock.json': '{"lockfileVersion": 3, "packages": {"": {}}}',
  'code/shop/backlog/tasks/task-1 - Cache.md': '---\nid: task-1\ntitle: Cache\nstatus: To Do\n---\n',
};

/** What a page takes for granted. */
const BEFORE = {
  'docs/controls.md': (ada) => ada.agent('claude-code'),
  async 'docs/history.md'(ada) {
    const agent = await ada.agent();
    for (let run = 1; run <= 3; run++) {
      await agent.start_run();
      for (let task = 1; task <= 5; task++) await agent.add_task({ title: 'Stray' });
      await agent.end_run();
    }
    await ada.get_activity();
  },
};

async function messageId(ada) {
  await ada.queue('Ready');
  await collectMessages(server);
  return (await ada.list_webhook_deliveries({ webhook: 'ci' })).items[0].id;
}

/** A command with this test's values in place of the reader's own. */
async function filledIn(command, ada) {
  if (command.includes('MESSAGE_ID')) return command.replace('MESSAGE_ID', await messageId(ada));
  if (command.includes('admin restore'))
    return `DATABASE_URL=${shellWord(await newDatabase(inject('postgres')))} ${command}`;
  if (command.startsWith('curl '))
    return `NIGHTDESK_KEY=${ada.key}; ${command.replace('http://127.0.0.1:4747', server.url)} --fail`;
  return command;
}

function homeOf(ada) {
  const home = folderWith(FILES);
  for (const program of ['nightdesk', 'claude']) chmodSync(join(home, 'bin', program), 0o755);
  const env = {
    HOME: home,
    PATH: [join(home, 'bin'), dirname(process.execPath), process.env.PATH].join(':'),
    NIGHTDESK_HOME: join(home, 'data'),
    DATABASE_URL: server.databaseUrl,
  };
  writeLogin(env.NIGHTDESK_HOME, { url: server.url, key: ada.key });
  const shell = { cwd: join(home, 'shop'), env };
  execFileSync('sh', ['-c', 'git init -qb main && git add . && git commit -qm Begin'], {
    ...shell,
    stdio: 'pipe',
  });
  return shell;
}

async function type(command, ada, shell) {
  const waits = command.includes('--schedule');
  const running = promisify(execFile)('bash', ['-c', waits ? `exec ${command}` : command], shell);
  // The inbox waits for a key.
  running.child.stdout.on('data', (text) => /q\squit/.test(text) && running.child.stdin.write('y'));
  if (waits) {
    await expect.poll(async () => (await ada.list_runners()).items).toHaveLength(1);
    running.child.kill('SIGINT');
  }
  const failure = await running.then(
    () => undefined,
    ({ message, stdout }) => message + stdout,
  );
  expect(failure).toBeUndefined();
}

test.each([...PAGES.keys()].filter((page) => commandsOf(PAGES.get(page)).length > 0))('%s', async (page) => {
  const ada = await server.workspace({ email: page === 'docs/people.md' ? undefined : 'reader@example.com' });
  await BEFORE[page]?.(ada);
  const shell = homeOf(ada);
  for (const command of commandsOf(PAGES.get(page))) await type(await filledIn(command, ada), ada, shell);
});
