import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { packageRoot } from '../../src/platform/package.ts';

/**
 * Runs the built `nightdesk` with only these settings. It is ended with the test, if it still runs.
 * `before` is a command that runs it, such as `nsenter`. A concurrent test gives its context as `test`.
 */
export function launch(args, env, { cwd, before = [], test = { onTestFinished } } = {}) {
  const [program, ...start] = [...before, process.execPath, join(packageRoot, 'bin/nightdesk.js')];
  const child = spawn(program, [...start, ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: process.env.HOME, ...env },
  });
  const run = {
    child,
    output: '',
    exited: once(child, 'close').then(([status]) => status),
    /** Resolves with the first match of `pattern` in all that it prints. */
    async prints(pattern) {
      while (!pattern.test(run.output)) {
        const ended = await Promise.race([
          once(child, 'printed').then(() => false),
          run.exited.then(() => true),
        ]);
        if (ended && !pattern.test(run.output))
          throw new Error(`nightdesk ${args[0]} ended with:\n${run.output}`);
      }
      return pattern.exec(run.output);
    },
  };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      run.output += chunk;
      child.emit('printed');
    });
  }
  test.onTestFinished(async () => {
    child.kill();
    await run.exited;
  });
  return run;
}

/** A separate web process on the same database as `server`. Returns its address. */
export async function webProcess(server, env = {}) {
  const { NIGHTDESK_HOME } = server.app.settings;
  const web = launch(['web'], { DATABASE_URL: server.databaseUrl, PORT: '0', NIGHTDESK_HOME, ...env });
  return `http://127.0.0.1:${(await web.prints(/"port":(\d+)/))[1]}`;
}
