import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);

/** Where Nightdesk is installed: a clone, or a folder in node_modules. */
export const packageRoot = dirname(require.resolve('nightdesk/package.json'));

/** Starts this very Nightdesk, whatever the PATH. */
export const THIS_PROGRAM: [node: string, bin: string] = [
  process.execPath,
  join(packageRoot, 'bin/nightdesk.js'),
];

export const version: string = require('nightdesk/package.json').version;
