// What the tests of the real agent programs rely on.
import { readdirSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { useServer } from '../support/server.ts';
import { isolatedMachine } from './machine.ts';
import { canRunAgents } from './programs.ts';

const server = useServer();

describe.runIf(canRunAgents)('an isolated machine', () => {
  test('has only loopback, and on it only the servers that the test exposes', async () => {
    const [machine, other] = [await isolatedMachine(server), await isolatedMachine(server)];
    const reach = async (url) => {
      const script = `fetch('${url}/none').then(({ status }) => status, ({ cause }) => cause.code).then(console.log)`;
      return (await machine.run(['node', '-e', script])).stdout.trim();
    };
    const { stdout } = await machine.run(['node', '-p', 'Object.keys(os.networkInterfaces()).join()']);
    expect(stdout).toBe('lo\n');
    expect(await reach(machine.model.url)).toBe('404');
    expect(await reach(other.model.url)).toBe('ECONNREFUSED');
    await machine.expose(other.model.url);
    expect(await reach(other.model.url)).toBe('404');
  });

  test("has a new home, and none of the test's environment", async () => {
    vi.stubEnv('CLAUDE_CODE_OAUTH_TOKEN', 'made-up');
    const { home, env, run } = await isolatedMachine(server);
    expect(JSON.parse((await run(['node', '-p', 'JSON.stringify(process.env)'])).stdout)).toEqual(env);
    expect(env).not.toHaveProperty('CLAUDE_CODE_OAUTH_TOKEN');
    expect(readdirSync(home, { recursive: true })).toEqual(['.codex', '.codex/config.toml']);
  });

  test('lets a sandbox start inside it', async () => {
    const { run } = await isolatedMachine(server);
    const sandbox = 'bwrap --unshare-user --unshare-net --unshare-pid --ro-bind / / --proc /proc --dev /dev';
    expect(await run([...sandbox.split(' '), 'true'])).toEqual({ status: 0, stdout: '', stderr: '' });
  });
});
