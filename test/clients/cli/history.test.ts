import { expect, test } from 'vitest';
import { cliFor } from '../../support/cli.ts';
import { collectMessages } from '../../support/feed.ts';
import { startReceiver } from '../../support/receiver.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();

test('undo previews, then undoes, and says what it left', async () => {
  const ada = await server.workspace();
  const [agent, cli] = [await ada.agent(), cliFor(server, ada)];
  await agent.start_run();
  await agent.add_task({ title: 'Stray' });
  await agent.add_task({ title: 'Useful' });
  await ada.update_task({ task: 'T-2', priority: 3 });
  expect(await cli.text('undo', 'r-1', '--dry-run')).toMatch(
    /Would undo 1 change\nT-1 +Stray\n +Added it\n\nLeft alone\n.*T-2 +Added it\. Ada has worked/,
  );
  const change = (await ada.get_activity({ task: 'T-1' })).items[0].id;
  expect(await cli.text('undo', change)).toContain('Undid 1 change');
  expect((await ada.list_tasks()).total).toBe(1);
  expect((await cli('undo', '1')).status).toBe(2);
});

test('a webhook is made, named by a proposal, read, resent and deleted', async () => {
  const ada = await server.workspace();
  const cli = cliFor(server, ada);
  const { url } = await startReceiver();
  expect(await cli.text('webhook', 'create', url, '--name', 'ci', '--events', 'task.created')).toContain(
    'whsec_',
  );
  expect(await cli.text('webhook', 'list')).toMatch(/ci +http\S+ +task.created/);
  const add = () => cli.text('add', 'Crash', '--propose', '--source', 'sentry:1', '--return-to', 'ci');
  expect(await add()).toContain('It is a proposal');
  expect(await add()).toContain('this source already made T-1');
  await collectMessages(server);
  const [, id] = /(\S+) +task.created T-1 +pending/.exec(await cli.text('webhook', 'log', 'ci'));
  expect(await cli.text('webhook', 'resend', id)).toBe('Sending task.created again.\n');
  await cli.text('webhook', 'delete', 'ci');
  expect((await ada.list_webhooks()).items).toEqual([]);
});
