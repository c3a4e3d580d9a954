import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ready, root } from './ready.js';

ready();

const dotenv = join(root, '.env');
if (existsSync(dotenv)) process.loadEnvFile(dotenv);

process.argv.splice(2, 0, 'start');
await import('../bin/nightdesk.js');
