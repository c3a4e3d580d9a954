import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, tool } from './ready.js';

rmSync(join(root, 'dist'), { recursive: true, force: true });
run(tool('tsc'), '--noCheck');
run(tool('vite'), 'build');
run(process.execPath, 'scripts/build-plan-app.js');
// Written last, so that an interrupted build is made again.
writeFileSync(join(root, 'dist/.built'), '');
