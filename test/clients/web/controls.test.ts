import { describe, expect, test } from 'vitest';
import { button, decisionOn, faultsOf, sees, useBrowser, WIDTHS } from '../../support/control-room.ts';
import { useServer } from '../../support/server.ts';
import { brief } from '../../support/work.ts';

const server = useServer();
const { open } = useBrowser();

describe.each(WIDTHS)('at %i px', (width) => {
  test('agents are paused and resumed, and a policy makes one ask first', async () => {
    const ada = await server.workspace();
    const agent = await ada.agent();
    const page = await open(ada, width, '/settings/keys');
    await page.getByRole('switch', { name: 'Pause' }).click();
    await sees(page, 'Agents are paused');
    expect((await agent.refused.add_task({ title: 'x' })).code).toBe('agents_paused');
    await button(page, 'Policies').click();
    const askMe = button(page.getByRole('group', { name: 'add_task' }), 'Ask me');
    await askMe.click();
    await expect.poll(() => askMe.getAttribute('aria-pressed')).toBe('true');
    expect(await faultsOf(page)).toEqual([]);
    await button(page, 'Done').click();
    await button(page, 'Resume').click();
    await page.getByText('Agents are paused').waitFor({ state: 'hidden' });

    const call = { title: 'Pay \u202ethe bill' };
    const { decision } = (await agent.refused.add_task(call)).details;
    await page.getByRole('link', { name: 'Inbox' }).click();
    await sees(await decisionOn(page, decision), '"title": "Pay \\u202ethe bill"');
    expect(await faultsOf(page)).toEqual([]);
    await button(page, 'Allow once').click();
    await agent.get_decision({ decision, wait_seconds: 30 });
    expect((await agent.add_task(call)).task.ref).toBe('T-1');
  });

  test('the activity page shows changes as they come, calls, health and the trash', async () => {
    const ada = await server.workspace();
    const agent = await ada.agent();
    const page = await open(ada, width, '/activity');
    await sees(page, 'created the key claude');
    const task = await ada.queue('Late work', { due: '2020-01-01' });
    await agent.next_task();
    await sees(page, 'claimed it');
    await agent.add_task({ title: 'A mistake' });
    await button(page.getByRole('listitem').filter({ hasText: 'A mistake' }), 'Undo').click();
    await button(page.getByRole('dialog'), 'Undo').click();
    await expect.poll(async () => (await brief(ada, 'T-2')).deleted).toBe(true);
    await ada.restore_task({ task: 'T-2' });
    await agent.refused.get_task({ task: 9 });
    await page.getByRole('link', { name: 'Calls' }).click();
    await sees(page, 'not found');
    await page.getByRole('link', { name: 'Health' }).click();
    await sees(page.locator('section', { hasText: 'Overdue' }), 'Late work');
    await ada.delete_task({ task });
    await page.getByRole('link', { name: 'Trash' }).click();
    await button(page, `Restore ${task}`).click();
    await sees(page, 'The trash is empty');
    expect((await brief(ada, task)).ready).toBe(true);
  });
});
