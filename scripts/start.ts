import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { load, ready, root } from './ready.ts';

ready();

const dotenv = join(root, '.env');
if (existsSync(dotenv)) process.loadEnvFile(dotenv);

process.argv.splice(2, 0, 'start');
await load('bin/nightdesk.js');
