import { ready, run, tool } from './ready.ts';

ready();
run(tool('biome'), 'ci', '--error-on-warnings');
run(tool('tsc'), '--noEmit');
for (const project of ['src/clients/web', 'src/clients/plan-app', 'scripts', 'bench'])
  run(tool('tsc'), '-p', project);
run(tool('knip'));
run(process.execPath, 'test/agents/install.ts');
run(tool('vitest'), 'run', ...process.argv.slice(2));
