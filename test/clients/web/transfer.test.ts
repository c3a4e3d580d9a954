import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { folderWith } from '../../support/cli.ts';
import { button, faultsOf, sees, useBrowser } from '../../support/control-room.ts';
import { useServer } from '../../support/server.ts';

const server = useServer();
const { open } = useBrowser();

const importButton = (page) => page.getByRole('button', { name: 'Import', exact: true });

test('a sheet is previewed before anything is saved, on a phone', async () => {
  const ada = await server.workspace();
  const page = await open(ada, 390, '/settings/transfer');
  const buffer = Buffer.from('Title;Due;Depends on\n<b>One</b>;03/04/2031;Nothing\nTwo;;');
  await page.getByLabel('Choose a file').setInputFiles({ name: 'plan.csv', mimeType: 'text/csv', buffer });
  await sees(page, 'row 2: its due date');
  await page.getByLabel('03/04/2026 is').selectOption('day_first');
  await sees(page, '2 tasks will arrive from CSV');
  await sees(page, '"Nothing" is not in this backlog');
  await page.getByLabel('Queue the open tasks').check();
  await sees(page, '2 queued for agents');
  expect([await faultsOf(page), (await ada.list_tasks()).total]).toEqual([[], 0]);
  await page.getByLabel('Project').fill('Shop');
  await importButton(page).click();
  await sees(page, '2 tasks arrived');
  expect((await ada.list_tasks({ ready: true })).items[0]).toMatchObject({
    title: '<b>One</b>',
    due: '2031-04-03',
    project: 'Shop',
  });
});

test('a Backlog.md folder goes in, and both exports come out', async () => {
  const page = await open(await server.workspace(), 1280, '/settings/transfer');
  const folder = folderWith({
    'README.md': 'Hello',
    'backlog/tasks/task-1.md': '---\nid: task-1\ntitle: Öl 日本\n---\n',
  });
  await sees(page, 'Choose a file');
  expect(await faultsOf(page)).toEqual([]);
  await page.getByLabel('Choose a Backlog.md folder').setInputFiles(folder);
  await sees(page, '1 task will arrive from Backlog.md');
  await importButton(page).click();
  await sees(page, '1 task arrived');
  async function download(name) {
    const [file] = await Promise.all([page.waitForEvent('download'), button(page, name).click()]);
    return readFileSync(await file.path());
  }
  expect(JSON.parse(await download('nightdesk.json')).tables.tasks).toMatchObject([{ title: 'Öl 日本' }]);
  const zip = await download('backlog.zip');
  expect(Object.keys(unzipSync(zip))).toEqual(['backlog/config.yml', 'backlog/tasks/task-1 - Öl-日本.md']);
  // The last entry's "made by" system. Unless it is Unix, `unzip` reads the names in a DOS code page.
  expect(zip[zip.lastIndexOf('PK\x01\x02') + 5]).toBe(3);
});
