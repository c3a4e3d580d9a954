// `npm run bench:import [count] [format…]`. docs/import.md has the method and the last results.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempDisposableSync, mkdtempSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { ready } from '../scripts/ready.ts';
import { packageRoot } from '../src/platform/package.ts';
import { rest } from './clients.ts';
import { FORMATS } from './import-files.ts';
import { present } from './present.ts';
import type { Env } from './server.ts';

const [size = 100_000, ...only] = process.argv.slice(2);
const count = Number(size);
const BIN = join(packageRoot, 'bin/nightdesk.js');
/** Has a process print the most memory that it held, as it ends. */
const PEAK =
  "data:text/javascript,process.on('exit',()=>console.error('peak',process.resourceUsage().maxRSS))";

function launch(args: string[], env: Env) {
  const child = spawn(process.execPath, ['--import', PEAK, BIN, ...args], {
    env: { PATH: process.env.PATH, ...env },
  });
  const peak = text(child.stderr).then(
    (errors) => `${Math.round(Number(present(/peak (\d+)/.exec(errors), 'peak')[1]) / 1024)} MB`,
  );
  return { child, peak };
}

/** Runs one command against a server of its own, while another client adds a task and lists them, ten times a second. */
async function measure(home: string, args: string[]) {
  const server = launch(['start'], { NIGHTDESK_HOME: home, PORT: '0', LOG_LEVEL: 'warn' });
  await once(server.child.stdout, 'data');
  const { url, key } = JSON.parse(readFileSync(join(home, 'login.json'), 'utf8'));
  const call = rest(url, key);
  const started = performance.now();
  const cli = launch([...args, '--json'], { NIGHTDESK_URL: url, NIGHTDESK_KEY: key });
  const printed = text(cli.child.stdout);
  const waits: number[] = [];
  while (cli.child.exitCode === null) {
    const before = performance.now();
    // With a source, it takes the lock of the graph as well as a number.
    await call('add_task', { title: 'Meanwhile', source: `bench:${before}` });
    await call('list_tasks');
    waits.push(performance.now() - before);
    await sleep(100);
  }
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  if (cli.child.exitCode !== 0) throw new Error(await printed);
  server.child.kill();
  waits.sort((a, b) => a - b);
  const meanwhile = [0.5, 1].map(
    (share) => `${Math.round(present(waits[Math.ceil(waits.length * share) - 1], 'call'))} ms`,
  );
  return {
    result: JSON.parse(await printed),
    cells: [`${seconds} s`, await server.peak, await cli.peak, ...meanwhile],
  };
}

// The memory that is measured is the built package's.
ready();
using root = mkdtempDisposableSync(join(tmpdir(), 'nightdesk-bench-'));
const folder = () => mkdtempSync(join(root.path, 'part-'));
function megabytes(path: string) {
  const files = statSync(path).isFile() ? [''] : readdirSync(path, { recursive: true, encoding: 'utf8' });
  const sizes = files.map((name) => statSync(join(path, name))).filter((stats) => stats.isFile());
  return `${Math.round(sizes.reduce((sum, { size }) => sum + size, 0) / 1024 / 1024)} MB`;
}

type Command = [name: string, path: string, ...options: string[]];

async function row(name: string, home: string, args: Command, expected: Record<string, number> = {}) {
  const { result, cells } = await measure(home, args);
  for (const [field, least] of Object.entries(expected))
    if (!(result[field] >= least)) throw new Error(`${name} gave ${JSON.stringify(result).slice(0, 500)}`);
  console.log(`| ${[name, megabytes(args[1]), ...cells].join(' | ')} |`);
}

console.log(`${count} tasks, ${cpus().length} cores (${cpus()[0]?.model}), Node ${process.versions.node}\n`);
console.log(
  '| | Size | Time | Server | CLI | Calls meanwhile, median | Slowest |\n|---|--:|--:|--:|--:|--:|--:|',
);
const wanted = (name: string) => only.length === 0 || only.includes(name);
let home: string | undefined;
for (const [name, write] of Object.entries(FORMATS).filter(([name]) => wanted(name))) {
  home = folder();
  const args: Command = ['import', write(folder(), count), '--assign', 'agent'];
  await row(name, home, args, { created: count });
  if (name === 'Backlog.md') await row(`${name}, again`, home, args, { skipped: count });
}
if (wanted('JSON')) {
  if (!home) throw new Error('JSON exports what was imported, so name another format too.');
  const file = join(folder(), 'export.json');
  await row('Export to JSON', home, ['export', file]);
  await row('Export to Backlog.md', home, ['export', folder(), '--format', 'backlog-md']);
  await row('That JSON', folder(), ['import', file], { created: count });
}
