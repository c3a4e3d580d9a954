import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { packageRoot } from '../../src/platform/package.ts';

export const BIN = join(packageRoot, 'bin/nightdesk.js');

/** A folder with these files in it, for the length of the test. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'nightdesk-cli-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Has a process's pipes claim to be a terminal, since Node cannot open a real one by itself. */
export const asTerminal = (columns) => `data:text/javascript,
  for (const stream of [process.stdin, process.stdout, process.stderr]) stream.isTTY = true;
  Object.assign(process.stdout, { columns: ${columns}, getColorDepth: () => 1 });
  process.stdin.setRawMode = () => process.stdin;`;

function start(args, env, nodeOptions = []) {
  const child = spawn(process.execPath, [...nodeOptions, BIN, ...args], { env: { TZ: 'UTC', ...env } });
  onTestFinished(() => void child.kill());
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].setEncoding('utf8').on('data', (text) => (printed[name] += text));
  return { child, printed, ended: once(child, 'close').then(([status]) => ({ status, ...printed })) };
}

/** The built `nightdesk` with only these settings, and an empty home unless they name one. */
export function cliWith(settings) {
  const env = { NIGHTDESK_HOME: folderWith(), ...settings };
  function piping(input, ...args) {
    const { child, ended } = start(args, env);
    if (input !== undefined) child.stdin.end(input);
    return ended;
  }
  const run = (...args) => piping('', ...args);
  return Object.assign(run, {
    /** With `input` on standard input; `undefined` leaves that open. */
    piping,
    /** What a command prints, which must succeed. */
    async text(...args) {
      const { status, stdout, stderr } = await run(...args);
      expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
      return stdout;
    },
    json: async (...args) => JSON.parse((await run(...args, '--json')).stdout),
    atTerminal(args, columns = 80) {
      const { child, printed, ended } = start(args, env, ['--import', asTerminal(columns)]);
      let seen = 0;
      return {
        ended,
        /** Types once `prompt` has appeared, since the last time. */
        async type(prompt, keys) {
          await expect.poll(() => printed.stdout.slice(seen)).toContain(prompt);
          seen = printed.stdout.length;
          child.stdin.write(keys);
        },
      };
    },
  });
}

export const cliFor = (server, { key }) => cliWith({ NIGHTDESK_URL: server.url, NIGHTDESK_KEY: key });
