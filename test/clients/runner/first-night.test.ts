// A new repository's first night, with the real agent programs and no flag: init, doctor, add and the runner.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { finish, shell } from '../../agents/model/steps.ts';
import { AGENTS_BIN, canRunAgents } from '../../agents/programs.ts';
import { agentProject } from '../../agents/project.ts';
import { useServer } from '../../support/server.ts';
import { brief } from '../../support/work.ts';

const server = useServer();

const FILES = {
  'package.json': JSON.stringify({ name: 'shop', type: 'module', scripts: { test: 'node --test' } }),
  'price.js': 'export const price = 1;\n',
  'price.test.js': `import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { price } from './price.js';

test('the shop answers', async () => {
  const shop = createServer((_, response) => response.end(String(price))).listen(0, '127.0.0.1');
  await once(shop, 'listening');
  const answer = await fetch('http://127.0.0.1:' + shop.address().port);
  console.log('The shop says', await answer.text());
  shop.close();
});
`,
};

describe.runIf(canRunAgents).each([
  ['claude', 'Claude Code'],
  ['codex', 'Codex'],
])('with %s', (agent, title) => {
  test('init, add and runner --once take a task to review, and the agent runs a test that listens', async () => {
    const { ada, model, git, env, home, write, nightdesk } = await agentProject(server, FILES);
    // The machine has this agent program alone.
    write({ 'programs/.keep': '' });
    symlinkSync(join(AGENTS_BIN, agent), join(home, 'programs', agent));
    env.PATH = env.PATH.replace(AGENTS_BIN, join(home, 'programs'));
    const run = async (args, NIGHTDESK_KEY) => {
      const command = nightdesk(args, { env: { NIGHTDESK_KEY } });
      expect(await command.exited, command.output).toBe(0);
      return command.output;
    };

    expect(await run(['init'], ada.key)).toContain(`agent: ${agent}`);
    expect(await run(['doctor'], ada.key)).toMatch(
      new RegExp(
        `✓ sandbox.*✓ agent +${title} [\\d.]+ starts.*✓ setup +npm install.*✓ checks +npm test passes on main`,
        's',
      ),
    );
    model.script('Raise the price', [shell(`echo 'export const price = 2;' > price.js; npm test`), finish()]);
    await run(['add', 'Raise the price', '--agent'], ada.key);
    await run(['runner', '--once'], undefined);

    expect(model.outputs('T-1')[0]).toMatch(/The shop says 2.*pass 1/s);
    const task = await brief(ada, 'T-1');
    expect(task).toMatchObject({ status: 'in_review', project: 'Shop', proof: { links: ['nightdesk/T-1'] } });
    expect(JSON.stringify(task.thread)).not.toContain('sandbox');
    expect(git('diff', '--name-only', 'main', 'nightdesk/T-1')).toBe('price.js');
    expect(git('status', '--short')).toBe('?? nightdesk.yaml');
  });
});
