// A person's machine as the agent programs see it: a new home, no login, and no network but the server and the model.
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { launch } from '../support/process.ts';
import { scriptedModel } from './model/server.ts';
import { isolatedNetwork } from './network.ts';
import { AGENTS_BIN, bwrap } from './programs.ts';

/** No provider knows it. */
const MODEL_KEY = 'scripted-model-key';

const codexSettings = (url) => `model = "scripted"
model_provider = "scripted"

# With no network, Codex would spend five seconds on each of these.
features.plugins = false
analytics.enabled = false

[model_providers.scripted]
name = "Scripted"
base_url = "${url}/v1"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
`;

export async function isolatedMachine(server) {
  if (!existsSync(AGENTS_BIN))
    throw new Error('Claude Code and Codex are not installed. Run: node test/agents/install.ts');
  // Codex sets up none of its helpers in a home that is under the temporary folder.
  const root = realpathSync(mkdtempSync('/var/tmp/nightdesk-'));
  onTestFinished(() => rmSync(root, { recursive: true, maxRetries: 5 }));
  const [home, temporary] = [join(root, 'home'), join(root, 'tmp')];
  mkdirSync(temporary);

  const [model, network] = [await scriptedModel(), await isolatedNetwork()];
  for (const { url } of [server, model]) await network.expose(url);

  /** Writes files, by their paths from the home. */
  function write(files) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(home, path)), { recursive: true });
      writeFileSync(join(home, path), content);
    }
  }
  write({ '.codex/config.toml': codexSettings(model.url) });

  const env = {
    HOME: home,
    PATH: [AGENTS_BIN, dirname(process.execPath), process.env.PATH, dirname(bwrap())].join(delimiter),
    TMPDIR: temporary,
    NIGHTDESK_URL: server.url,
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: MODEL_KEY,
    CLAUDE_CODE_TMPDIR: temporary,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  };
  return {
    home,
    model,
    write,
    /** All that a program's environment has. A test may change it, and `undefined` takes a variable out. */
    env,
    expose: network.expose,
    /** Starts `nightdesk`, and gives what `launch` does. */
    nightdesk: (args, { cwd = home, env: more } = {}) =>
      launch(args, { ...env, ...more }, { cwd, before: network.enter }),
    /** Runs any other command to its end. */
    run(command, { cwd = home } = {}) {
      const [program, ...args] = [...network.enter, ...command];
      return new Promise((resolve) => {
        const child = execFile(program, args, { cwd, env }, (_error, stdout, stderr) =>
          resolve({ status: child.exitCode, stdout, stderr }),
        );
        child.stdin.end();
      });
    },
  };
}
