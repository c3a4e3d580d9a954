// nightdesk.yaml, as people really save it.
import { join } from 'node:path';
import * as fc from 'fast-check';
import { dump } from 'js-yaml';
import { expect, test } from 'vitest';
import { readSettingsFile } from '../../../src/clients/runner/config/file.ts';
import { proposeCommands, proposedFile } from '../../../src/clients/runner/config/proposal.ts';
import { settingsIn } from '../../../src/clients/runner/config/settings.ts';
import { LineFault } from '../../../src/clients/runner/config/yaml.ts';
import { folderWith } from '../../support/cli.ts';

const read = (content) => readSettingsFile(join(folderWith({ 'nightdesk.yaml': content }), 'nightdesk.yaml'));

const CLEAN = `project: Café
agent: claude
base: 1.10
setup: [npm ci]
checks: [npm test, npm run lint]
copy: [.env.test]
sandbox: { hosts: [api.example.com, "localhost:5432"], write: [~/.cache/shop] }
`;

test('a clean file gives every setting, each as text', () => {
  expect(read(CLEAN)).toEqual({
    project: 'Café',
    agent: 'claude',
    base: '1.10',
    setup: ['npm ci'],
    checks: ['npm test', 'npm run lint'],
    copy: ['.env.test'],
    sandbox: { hosts: ['api.example.com', 'localhost:5432'], write: ['~/.cache/shop'], read: [], env: [] },
  });
});

test.each([
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['a byte-order mark', `\ufeff${CLEAN}`],
  ['UTF-16', Buffer.from(`\ufeff${CLEAN}`, 'utf16le')],
  ['no-break spaces', CLEAN.replaceAll(' ', '\u00a0')],
  ['no last line end', CLEAN.trimEnd()],
  ['blank lines, comments and a document marker', `---\n# Ours\n${CLEAN.replaceAll('\n', '  # why\n\n')}`],
  [
    'one command in place of a list',
    CLEAN.replace('[npm ci]', 'npm ci').replace('[.env.test]', './.env.test'),
  ],
  ['a list on lines', CLEAN.replace('[npm test, npm run lint]', '\n- npm test\n- npm run lint')],
  ['capitals', CLEAN.replace('agent: claude', 'Agent: Claude Code').replace('hosts', 'Hosts')],
  ['a whole address as a host', CLEAN.replace('api.example.com', '"https://API.example.com/v1/"')],
  ['hosts in one text', CLEAN.replace(/\[api.*5432"\]/, '"api.example.com, localhost:5432"')],
  ['a key with no value', `${CLEAN}land:\ncommand: ~\n`],
])('a file with %s reads like a clean one', (_how, content) => {
  expect(read(content)).toEqual(read(CLEAN));
});

test.each([
  ['project: Shop\nchekcs: npm test', 'line 2: There is no key "chekcs". The nearest is checks;'],
  ['project: Shop\r\n\r\nhosts: [a.example.com]', 'line 3: hosts belongs under sandbox.'],
  ['sandbox:\n  hosts: []\n  setup: make', 'line 3: setup does not belong under sandbox.'],
  ['base: main\nBase: next', 'line 2: base is given twice.'],
  ['base: main\nbase: next', 'line 2: This is not valid YAML: duplicated'],
  ['sandbox:\n\thosts: []', 'line 2: This is not valid YAML: tab'],
  ['project: Shop\nsetup: echo a: b', 'line 2: This is not valid YAML'],
  ['checks:\n  - echo a: b', 'line 2: checks takes text. If the text has a colon, put it in quotes.'],
  ['checks:\n  npm test\n  npm run lint', 'line 2: This value goes on in the next line.'],
  ['project:Shop\nbase: main', 'line 1: Put a space after the colon.'],
  ['base: main\n<<<<<<< HEAD\nproject: A\n=======\n', 'line 2: This is a marker of a merge conflict.'],
  ['checks: npm test, npm run lint', 'line 1: checks has a comma.'],
  ['setup: ! test -f x', 'line 1: This value starts with "!".'],
  ["copy: ['.env*']", 'line 1: ".env*" in copy is a pattern.'],
  ['parallel: 2', 'line 1: parallel is no key of this file, but an option'],
  ['agent: gemini', 'line 1: agent is one of claude, codex, and not "gemini".'],
  ['agent: claude\ncommand: my-agent', 'line 2: Give agent or command, and not both.'],
  ['base: [main, next]', 'line 1: base takes one value'],
  ['sandbox: false', 'line 1: sandbox takes keys and values'],
  ['copy: [../secrets]', 'line 1: "../secrets" in copy'],
  ['sandbox:\n  hosts: ["*"]', 'line 2: "*" in hosts is not a host'],
  ['sandbox:\n  hosts: ["*.com"]', 'line 2: "*.com" in hosts allows too much.'],
  ['sandbox:\n  hosts: localhost', 'line 2: "localhost" in hosts needs a port'],
  ['sandbox:\n  env: [NIGHTDESK_KEY]', `line 2: "NIGHTDESK_KEY" in env is Nightdesk's own`],
  ['project: A\n---\nproject: B', 'line 3: A second YAML document'],
  [
    Buffer.from('base: main\nproject: Café', 'latin1'),
    'line 2: project has a character that cannot be read.',
  ],
  ['#'.repeat(70_000), '64 KB at most'],
])('a wrong file gets its line and the cause: %#', (content, message) => {
  expect(() => read(content)).toThrow(message);
});

test('any text is read, or refused with a line that it has', () => {
  const piece = fc.constantFrom(
    ...['project', 'setup', 'sandbox', 'hosts', 'x', ': ', ':', '\n', '\n  ', '- ', '[', ']', '{', '}', ', '],
    ...['&a ', '*a', '"', '|', '>', '? ', '!!str ', '---', '#', '<<', '__proto__'],
  );
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 14 }), (text) => {
      try {
        expect(settingsIn(text).setup).toBeInstanceOf(Array);
      } catch (error) {
        expect(error).toBeInstanceOf(LineFault);
        expect(error.line).toBeLessThanOrEqual(text.split('\n').length + 1);
      }
    }),
    { numRuns: 3000 },
  );
});

test('what init writes, or any YAML writer, is read back as it was', () => {
  const text = fc.string({ unit: 'grapheme', minLength: 1 }).filter((value) => value === value.trim());
  const word = fc.oneof(text, fc.constantFrom('null', '~', 'No', '1.10', 'a: b', '*', '[x], y', 'a #b'));
  const values = fc.record({ project: word, base: word, setup: fc.array(word), checks: fc.array(word) });
  fc.assert(
    fc.property(values, (given) => {
      fc.pre(!/\ufffd|\u00a0/.test(JSON.stringify(given)) && !given.setup[0]?.includes(', '));
      expect(settingsIn(proposedFile({ ...given, agent: 'codex' }))).toMatchObject(given);
      expect(settingsIn(dump({ ...given }))).toMatchObject(given);
    }),
  );
});

test("in a workspace's package, init proposes the package manager of the lock file above", () => {
  const top = folderWith({ '.git/HEAD': '', 'pnpm-lock.yaml': '', 'web/package.json': '{}' });
  expect(proposeCommands(join(top, 'web')).setup).toEqual(['pnpm install --frozen-lockfile']);
});

const SCRIPTS = JSON.stringify({ scripts: { test: 'node --test', lint: 'biome ci' } });

test.each([
  [{ 'package.json': SCRIPTS, 'package-lock.json': '' }, ['npm ci'], ['npm test', 'npm run lint']],
  [
    { 'package.json': `\ufeff${SCRIPTS}`, 'pnpm-lock.yaml': '' },
    ['pnpm install --frozen-lockfile'],
    ['pnpm test', 'pnpm run lint'],
  ],
  [
    { 'package.json': '{"scripts":{"test":"echo no test specified"}}' },
    ['npm install --no-package-lock'],
    [],
  ],
  [{ 'pyproject.toml': 'dev = ["pytest>=8"]', 'uv.lock': '' }, ['uv sync --locked'], ['uv run pytest']],
  [{ 'Cargo.toml': '', 'Cargo.lock': '' }, ['cargo fetch --locked'], ['cargo test']],
  [{ 'go.mod': '' }, ['go mod download'], ['go test ./...', 'go vet ./...']],
  [{ 'go.mod': '', Makefile: 'lint := x\r\ntest: build\r\n' }, ['go mod download'], ['make test']],
  [{ 'README.md': '' }, [], []],
])('init proposes commands from the files that a repository has: %#', (files, setup, checks) => {
  expect(proposeCommands(folderWith(files))).toEqual({ setup, checks });
});
