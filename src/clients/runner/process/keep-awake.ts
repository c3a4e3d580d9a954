import { spawn } from 'node:child_process';
import { cleanEnvironment } from './environment.ts';

/** Keeps the machine awake, where it has a command for that, until the result is called or the runner dies. */
export function keepAwake(): () => void {
  const [program, args] =
    process.platform === 'darwin'
      ? ['caffeinate', ['-i']]
      : ['systemd-inhibit', ['--what=idle:sleep', '--who=Nightdesk', '--why=Agents are working']];
  // Either one holds on while its command runs, and `cat` runs until this pipe closes.
  const child = spawn(program, [...args, 'cat'], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    env: cleanEnvironment(),
  });
  child.on('error', () => {}).unref();
  return () => child.stdin.destroy();
}
