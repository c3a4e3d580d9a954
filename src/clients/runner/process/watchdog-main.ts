// The watchdog's process: it keeps the last will that the runner sent, and carries it out at the end.
import { rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { ask } from '../../cli/api.ts';
import { endProcessTree } from './process-tree.ts';
import type { CleanUp } from './watchdog.ts';

let last = '';
for await (const line of createInterface({ input: process.stdin })) last = line;
const { url, key, scratch, trees, stop }: CleanUp = JSON.parse(last);

await Promise.all(trees.map(endProcessTree));
rmSync(scratch, { recursive: true, force: true });
// If the server is away, the leases run out by themselves.
if (stop) await ask({ url, key, silenceMs: 10_000 }, 'stop_run', JSON.stringify(stop)).catch(() => {});
