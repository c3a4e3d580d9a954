import { createRequire } from 'node:module';
import { dirname } from 'node:path';

const require = createRequire(import.meta.url);

/** Where Nightdesk is installed: a clone, or a folder in node_modules. */
export const packageRoot = dirname(require.resolve('nightdesk/package.json'));

export const version: string = require('nightdesk/package.json').version;
