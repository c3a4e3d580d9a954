// This Node stands in for an older one: it reports an old version, and cannot run TypeScript.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { packageRoot } from '../../src/platform/package.ts';

const { scripts, engines } = JSON.parse(readFileSync(join(packageRoot, 'package.json'), 'utf8'));
const oldest = Number(/\d+/.exec(engines.node)[0]);
const pretend = `Object.defineProperty(process.versions, 'node', { value: '${oldest - 1}.9.0' })`;

test.each([
  ['nightdesk', 'node bin/nightdesk.js --version'],
  ...['start', 'demo', 'test', 'build'].map((name) => [`npm run ${name}`, scripts[name]]),
])('%s stops with one line that names the Node it needs', (_, command) => {
  const { status, stdout, stderr } = spawnSync(command, {
    shell: true,
    cwd: packageRoot,
    encoding: 'utf8',
    env: {
      PATH: process.env.PATH,
      NODE_OPTIONS: `--no-strip-types --import "data:text/javascript,${encodeURIComponent(pretend)}"`,
    },
  });
  expect({ status, stdout }).toEqual({ status: 1, stdout: '' });
  expect(stderr).toMatch(new RegExp(`^Nightdesk needs Node ${oldest} or newer, .*\\n$`));
});
