import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run, tool } from './ready.ts';

// With --global, npm installs a git package's build tools in the wrong place, and spoils the install as it does.
if (!existsSync(tool('tsc'))) {
  console.error(
    process.env.npm_config_global
      ? 'npm cannot build a git package under --global. Pack it first:\n\n  npm install --global "./$(npm pack --silent --allow-git=all GIT_URL)"'
      : 'The build tools are not installed. Run: npm ci --include=dev',
  );
  process.exit(1);
}

rmSync(join(root, 'dist'), { recursive: true, force: true });
run(tool('tsc'), '--noCheck');
run(tool('vite'), 'build');
run(process.execPath, 'scripts/build-plan-app.ts');
// Written last, so that an interrupted build is made again.
writeFileSync(join(root, 'dist/.built'), '');
