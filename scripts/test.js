import { ready, run, tool } from './ready.js';

ready();
run(tool('biome'), 'ci', '--error-on-warnings');
run(tool('tsc'), '--noEmit');
run(tool('tsc'), '-p', 'src/clients/web');
run(tool('tsc'), '-p', 'src/clients/plan-app');
run(tool('knip'));
run(tool('vitest'), 'run', ...process.argv.slice(2));
