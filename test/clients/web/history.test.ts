import { describe, expect, test } from 'vitest';
import { button, decisionOn, faultsOf, sees, useBrowser, WIDTHS } from '../../support/control-room.ts';
import { ALLOW_LOOPBACK, startReceiver } from '../../support/receiver.ts';
import { useServer } from '../../support/server.ts';
import { ask, brief, refs } from '../../support/work.ts';

const server = useServer({ worker: true, env: ALLOW_LOOPBACK });
const { open } = useBrowser();

describe.each(WIDTHS)('at %i px', (width) => {
  test('a run is undone after a preview of what goes and what stays', async () => {
    const ada = await server.workspace();
    const agent = await ada.agent();
    const done = await ada.queue('Fix the <b>checkout</b> crash that happens when the basket is empty', {
      agent_ok: true,
    });
    const asked = await ada.queue('Choose a cache');
    await agent.start_run();
    await agent.add_task({ title: 'Rewrite everything' });
    await agent.complete_task({ task: done, summary: 'Fixed' });
    await ada.decide({ decision: await ask(agent, asked), choice: 'o1' });
    await agent.end_run();

    const page = await open(ada, width, '/runs');
    await button(page, 'Undo this run').click();
    await page.getByRole('list', { name: 'Will be undone' }).getByText('Claimed it · Completed it').waitFor();
    await page
      .getByRole('list', { name: 'Will be left alone' })
      .getByText('Ada has changed the status')
      .waitFor();
    expect(await faultsOf(page)).toEqual([]);
    expect((await brief(ada, done)).status).toBe('done');
    await button(page, 'Undo 3 changes').click();
    await sees(page, 'Undid 3 changes, and left 2 alone');
    expect((await brief(ada, done)).status).toBe('not_started');
    await button(page, 'Undo this run').click();
    await sees(page, 'There is nothing left to undo');
  });

  test('a run that went on after its preview is shown again before it is undone', async () => {
    const ada = await server.workspace();
    const agent = await ada.agent();
    await agent.start_run();
    await agent.add_task({ title: 'First' });
    const page = await open(ada, width, '/runs');
    await button(page, 'Undo this run').click();
    await button(page, 'Undo 1 change').waitFor();
    await agent.add_task({ title: 'Second' });
    await button(page, 'Undo 1 change').click();
    await sees(page, 'More has happened since the preview');
    expect((await ada.list_tasks()).total).toBe(2);
    await button(page, 'Undo 2 changes').click();
    await sees(page, 'Undid 2 changes');
  });

  test('a webhook is added, its failure is shown and resent, and it is deleted', async () => {
    const ada = await server.workspace();
    const receiver = await startReceiver();
    receiver.status = 503;
    const page = await open(ada, width, '/settings/webhooks');
    await page.getByLabel('Address').fill(receiver.url);
    await page.getByLabel('Name', { exact: true }).fill('ci');
    await page.getByLabel('A run has ended').uncheck();
    await button(page, 'Add the webhook').click();
    await sees(page, /^whsec_/);
    await button(page, 'Done').click();
    const [{ id, events }] = (await ada.list_webhooks()).items;
    expect(events).toEqual(['task.ready', 'task.completed', 'decision.opened', 'decision.decided']);

    await ada.queue('Work');
    await expect.poll(() => receiver.requests).not.toEqual([]);
    await server.sql('update webhook_deliveries set retry_until = now() where webhook_id = $1', [id]);
    await expect
      .poll(async () => (await ada.list_webhook_deliveries({ webhook: id })).items[0].status)
      .toBe('failed');
    await page.reload();
    await sees(page, '1 failing');
    expect(await faultsOf(page)).toEqual([]);
    await page.getByRole('button', { name: 'Log', exact: true }).click();
    await sees(page, 'Given up');
    expect(await faultsOf(page)).toEqual([]);
    receiver.status = 200;
    await button(page, 'Resend').click();
    await sees(page, 'Delivered');
    await button(page, 'Close').click();
    await button(page, 'Delete').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
    await sees(page, 'You have no webhooks yet');
  });

  test("one click accepts a run's proposals, and no others", async () => {
    const ada = await server.workspace();
    const [agent, other] = [await ada.agent(), await ada.agent('other')];
    const propose = (client, title) =>
      client.add_task({ title, assignee: 'agent', requested_by: 'Grace', source: `sentry:${title}` });
    await agent.start_run();
    for (const title of [
      'Retry failed charges',
      'Log slow queries',
      'Drop the unused index on the orders table, which slows each checkout',
    ])
      await propose(agent, title);
    await agent.end_run();
    await propose(agent, 'After the run');
    await propose(other, 'From another agent');

    const page = await open(ada, width);
    await (await decisionOn(page, 'D-1')).getByText('Requested by Grace').waitFor();
    expect(await faultsOf(page)).toEqual([]);
    await button(page, 'Accept all 3').click();
    // Leaving the inbox sends the answers that it holds back.
    await page.getByRole('link', { name: 'Runs' }).click();
    await expect.poll(async () => refs(await ada.list_decisions())).toEqual(['D-4', 'D-5']);
    expect(refs(await ada.list_tasks({ ready: true }))).toEqual(['T-1', 'T-2', 'T-3']);
  });
});
