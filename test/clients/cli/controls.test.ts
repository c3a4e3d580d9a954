import { expect, test } from 'vitest';
import { cliFor } from '../../support/cli.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

test('pause, resume and health', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const cli = cliFor(server, ada);
  await ada.queue('Late', { due: '2020-01-01' });
  await cli.text('pause', 'the', 'deploy', 'is', 'broken');
  expect((await cliFor(server, agent)('add', 'x')).status).toBe(7);
  expect(await cli.text('health')).toMatch(
    /paused, by Ada.*the deploy is broken.*Overdue: 1\n {2}T-1 {2}Late/s,
  );
  expect(await cli.text('resume')).toContain('can work again');
});

test('a policy is set by the name of its key, and its permission is read, allowed and logged', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const cli = cliFor(server, ada);
  expect(await cli.text('policy', 'Claude', 'add_task', 'ask')).toBe('add_task: ask\n');
  expect(await cli.text('policy', 'claude')).toBe('add_task: ask\n');
  const call = { title: 'Pay \u001b[2Jit' };
  await agent.refused.add_task(call);
  expect(await cli.text('show', 'D-1')).toMatch(/Asks to call add_task once.*"Pay ␛\[2Jit".*allow \| deny/s);
  await cli.text('decide', 'D-1', 'allow');
  await agent.add_task(call);
  expect(await cli.text('log', '--calls')).toMatch(/add_task +approval_required.*add_task +ok/s);
  expect(await cli.text('log', 'T-1')).toMatch(/\[agent\] claude +task created +T-1/);
});
