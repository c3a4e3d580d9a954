import { existsSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { defaultHome, homeFolder } from './home.ts';
import { packageRoot } from './package.ts';
import { shellWord } from './shell.ts';

/** What to type to run this very Nightdesk on this home, so that a printed command works as printed. */
export function invocation(env = process.env): string {
  const bin = join(packageRoot, 'bin/nightdesk.js');
  const onPath = (env.PATH ?? '')
    .split(delimiter)
    // npm and npx add these for one run only.
    .filter((folder) => !folder.includes('node_modules'))
    .map((folder) => join(folder, 'nightdesk'))
    .find((file) => existsSync(file));
  const program = onPath && realpathSync(onPath) === realpathSync(bin) ? 'nightdesk' : shellWord(bin);
  const home = homeFolder(env);
  return home === defaultHome ? program : `NIGHTDESK_HOME=${shellWord(home)} ${program}`;
}
