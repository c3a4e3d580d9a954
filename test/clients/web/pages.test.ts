import { describe, expect, test } from 'vitest';
import { restClient } from '../../support/client.ts';
import { button, decisionOn, faultsOf, sees, useBrowser, WIDTHS } from '../../support/control-room.ts';
import { useServer } from '../../support/server.ts';
import { ask, brief, refs } from '../../support/work.ts';

const server = useServer();
const { open, visit } = useBrowser();

describe.each(WIDTHS)('at %i px', (width) => {
  test('the first sign-in leads through the set-up, and a later one opens the link that was asked for', async () => {
    const email = `first${width}@example.com`;
    const ada = await server.workspace({ email });
    const link = await ada.signInLink();
    const page = await visit(width);
    await page.goto(link);
    await page.getByLabel('Password').fill('short');
    await button(page, 'Save and continue').click();
    await page.getByRole('alert').waitFor();
    expect(await faultsOf(page)).toEqual([]);
    await page.getByLabel('Password').fill('a long enough password');
    await button(page, 'Save and continue').click();

    await button(page, 'Add a task').click();
    await page.getByLabel('Title').fill('My first task');
    await button(page, 'Add task').click();
    await page.getByRole('link', { name: 'Connect an agent' }).click();
    await button(page, 'Make a key').click();
    const [key] = /nd_[\w-]+/.exec(await page.getByText('claude mcp add').textContent());
    const agent = restClient(server.url, key);
    const decision = await ask(agent, (await agent.next_task()).task.ref);
    await sees(page, 'Its first call has arrived');

    const later = await visit(width);
    await later.goto(link);
    await sees(later, 'This link does not work');
    await later.goto(`${server.url}/d/${decision}`);
    await later.getByLabel('Email').fill(email.toUpperCase());
    expect(await faultsOf(later)).toEqual([]);
    await later.getByLabel('Password').fill('a long enough password');
    await button(later, 'Sign in').click();
    await later.getByRole('article', { name: `Decision ${decision}` }).waitFor();
  });

  test('a refused save says why and keeps what was typed, through a refresh of the data too', async () => {
    const ada = await server.workspace();
    const task = await ada.queue('Work', { description: 'Old' });
    const page = await open(ada, width, `/t/${task}`);
    await button(page, 'Edit due').click();
    await page.getByLabel('Due', { exact: true }).fill('01/02/2030');
    await button(page, 'Save').click();
    await sees(page, 'could be day first or month first');
    expect(await page.getByLabel('Due', { exact: true }).inputValue()).toBe('01/02/2030');
    await button(page, 'Cancel').click();

    await button(page, 'Edit description').click();
    await page.getByLabel('Description', { exact: true }).fill('Mine');
    await ada.update_task({ task, title: 'Renamed', description: 'Theirs' });
    await sees(page, 'Renamed');
    await button(page, 'Save').click();
    await sees(page, 'This was changed while you were editing, to “Theirs”');
    await page.reload();
    await button(page, 'Save').click();
    await expect.poll(async () => (await brief(ada, task)).description).toBe('Mine');
  });

  test.each(['light', 'dark'])(
    'no page has a serious fault for axe-core in the %s theme',
    { timeout: 120_000 },
    async (colorScheme) => {
      const ada = await server.workspace();
      const agent = await ada.agent();
      await ada.add_project({ title: 'Shop' });
      const long = `${'An_unbroken_word_'.repeat(12)}\n\n- [ ] todo\n\n\`\`\`\n${'wide '.repeat(60)}\n\`\`\`\n\n| a | b |\n|---|---|\n| 1 | [x](https://example.com) |`;
      const fields = {
        project: 'Shop',
        description: long,
        labels: ['bug'],
        due: '2020-01-01',
        acceptance_criteria: ['Works'],
      };
      const tasks = [
        await ada.queue(long.slice(0, 200), fields),
        await ada.queue('Two', fields),
        await ada.queue('Three', fields),
      ];
      await ada.queue('Blocked', { blocked_reason: 'No access', depends_on: [tasks[0]] });
      await agent.start_run();
      await ada.decide({ decision: await ask(agent, tasks[0]), choice: 'o1', remember: true });
      await ask(agent, tasks[0], { question: 'Why?', reasoning: long });
      await agent.propose_plan({ task: tasks[1], plan: long, steps: ['One'] });
      await agent.propose_completion({
        task: tasks[2],
        summary: long,
        links: ['https://example.com'],
        checks: [{ name: 'lint', passed: false }],
      });
      await agent.add_task({ title: 'Idea', propose: true });
      await agent.end_run({ cost_usd: 1, summary: 'Done' });

      const page = await open(ada, width, '/', { colorScheme });
      const settings = ['agents', 'keys', 'budget', 'answers', 'projects', 'people', 'account'].map(
        (name) => `/settings/${name}`,
      );
      const paths = [
        '/',
        '/d/D-1',
        '/d/D-2',
        '/d/D-3',
        '/d/D-4',
        '/d/D-5',
        '/tasks',
        '/tasks?view=board',
        '/t/T-1',
        '/t/T-3',
        '/t/T-4',
        '/t/T-99',
        '/runs',
        ...['changes', 'calls', 'health', 'trash'].map((name) => `/activity/${name}`),
        ...settings,
      ];
      for (const path of paths) {
        await page.goto(server.url + path);
        await page.locator('main :is(h1, h2, article)').filter({ visible: true }).first().waitFor();
        await page.waitForFunction(() => !document.querySelector('.skeleton'));
        expect(await faultsOf(page), path).toEqual([]);
      }
      for (const key of ['c', '?', 'Control+k']) {
        await page.keyboard.press(key);
        await page.getByRole('dialog').waitFor();
        expect(await faultsOf(page), key).toEqual([]);
        await page.keyboard.press('Escape');
      }
    },
  );
});

test('tasks are added, filtered by the address, given to agents in bulk, and dragged', async () => {
  const ada = await server.workspace();
  const page = await open(ada, 1280, '/tasks');
  await page.getByLabel('Add a task').focus();
  await page.keyboard.type('Paint the door\nPaint the fence\nFeed the cat\n');
  await sees(page, '3 tasks');
  await page.getByLabel('Search tasks').fill('pain');
  await sees(page, '2 tasks');
  await page.reload();
  await sees(page, '2 tasks');
  for (const key of ['j', 'x', 'j', 'x', 'a']) await page.keyboard.press(key);
  await expect.poll(async () => refs(await ada.list_tasks({ ready: true }))).toEqual(['T-1', 'T-2']);

  await page.keyboard.press('b');
  await page
    .locator('.card', { hasText: 'Paint the door' })
    .dragTo(page.getByRole('region', { name: 'Done' }), { steps: 10 });
  await sees(page.getByRole('region', { name: 'Done' }), 'Paint the door');
  expect((await brief(ada, 'T-1')).status).toBe('done');
});

test('a held key repeats, and Ctrl+K works from inside a field', async () => {
  const ada = await server.workspace();
  for (const title of ['One', 'Two', 'Three', 'Four']) await ada.add_task({ title });
  const page = await open(ada, 1280, '/tasks');
  await sees(page, 'Four');
  const [, , third] = await page.locator('.task-row').allTextContents();
  for (let count = 0; count < 3; count++) await page.keyboard.down('j');
  await page.keyboard.up('j');
  await page.keyboard.press('Enter');
  await page.waitForURL(`**/t/${/T-\d/.exec(third)[0]}`);

  await page.getByLabel('Add a step').focus();
  await page.keyboard.press('Control+k');
  await page.getByRole('dialog').getByRole('combobox').waitFor();
});

test('a task is found with the palette, edited in place, and taken over', async () => {
  const ada = await server.workspace();
  await ada.add_task({ title: 'Groundwork' });
  const task = await ada.queue('Build the shed');
  await (await ada.agent()).next_task();
  const page = await open(ada, 1280, '/runs');
  await sees(page, 'No runs yet');
  await page.keyboard.press('Control+k');
  await page.getByRole('combobox').fill('shed');
  await page.getByRole('option', { name: /Groundwork/ }).waitFor({ state: 'hidden' });
  await page.getByRole('option', { name: /Build the shed/, selected: true }).waitFor();
  await page.keyboard.press('Enter');

  await button(page, 'Take over').click();
  await button(page, 'Priority').click();
  await page.getByRole('menuitem', { name: 'High' }).click();
  for (const [label, text] of [
    ['Add a criterion', 'It is dry'],
    ['Add a step', 'Buy wood'],
  ]) {
    await page.getByLabel(label).fill(text);
    await page.keyboard.press('Enter');
    await page.getByRole('checkbox', { name: text }).click();
  }
  await button(page, 'Add a dependency').click();
  await page.getByRole('option', { name: 'Groundwork' }).click();
  await expect
    .poll(() => brief(ada, task))
    .toMatchObject({
      assignee: 'Ada',
      priority: 3,
      acceptance_criteria: [{ text: 'It is dry', met: true }],
      steps: [{ title: 'Buy wood', status: 'done' }],
      depends_on: ['T-1'],
    });
});

test('the budget is set, a key is revoked, and an invited person joins', async () => {
  const ada = await server.workspace();
  const agent = await ada.agent();
  const page = await open(ada, 1280, '/settings/budget');
  await page.getByLabel('Tasks', { exact: true }).fill('many');
  await page.getByLabel('Cost', { exact: true }).fill('');
  await button(page, 'Save').click();
  await sees(page, 'max_tasks must be');
  await page.getByLabel('Tasks', { exact: true }).fill('7');
  await button(page, 'Save').click();
  await sees(page, 'Saved');
  expect((await ada.get_settings()).settings.night_budget).toMatchObject({
    max_tasks: 7,
    max_cost_usd: null,
    max_minutes: 480,
  });

  await page.getByRole('link', { name: 'Keys' }).click();
  await button(page.getByRole('listitem').filter({ hasText: 'claude' }), 'Revoke').click();
  await button(page.getByRole('dialog'), 'Revoke').click();
  await expect.poll(async () => (await agent.send('whoami', {})).error?.code).toBe('unauthenticated');

  await page.getByRole('link', { name: 'People' }).click();
  await page.getByLabel('Email').fill('bob@example.com');
  await button(page, 'Make a link').click();
  const bob = await visit(390);
  await bob.goto(await page.getByText('/join/').textContent());
  await bob.getByLabel('Your name').fill('Bob Builder');
  await bob.getByLabel('Password').fill('a long enough password');
  await button(bob, 'Join').click();
  await sees(bob, 'Set up your first night');
  await sees(page, 'Bob Builder');
});

test('the first page needs under 200 KB of gzipped script, and can be installed', async () => {
  const ada = await server.workspace();
  const decision = await ask(await ada.agent(), await ada.queue('Work'));
  const page = await open(ada, 1280);
  await decisionOn(page, decision);
  // The dialogs' code is fetched in the background. Once one has opened, that is counted too.
  await page.keyboard.press('?');
  await page.getByRole('dialog').waitFor();
  const scripts = await page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .map(({ name }) => name)
      .filter((name) => name.endsWith('.js')),
  );
  let bytes = 0;
  for (const url of new Set(scripts)) {
    const response = await fetch(url, { headers: { 'accept-encoding': 'gzip' } });
    expect(response.headers.get('content-encoding')).toBe('gzip');
    bytes += Number(response.headers.get('content-length'));
  }
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(200_000);

  const { installabilityErrors } = await (await page.context().newCDPSession(page)).send(
    'Page.getInstallabilityErrors',
  );
  expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);
});
