import { expect, test } from 'vitest';
import { holdLock } from '../../support/locks.ts';
import { startServer } from '../../support/server.ts';

const TASKS = 1500;

/** A new server, whose statistics know nothing of what is imported. `wasted` counts the rows that Postgres read in vain. */
async function newServer({ onTestFinished }) {
  const server = await startServer();
  onTestFinished(server.stop);
  await holdLock(server, 'lock tasks, events, dependencies, comments in share update exclusive mode');
  const settings = `load 'auto_explain'; set auto_explain.log_min_duration = 0; set auto_explain.log_analyze = on;
    set auto_explain.log_timing = off; set auto_explain.log_level = notice; set auto_explain.log_format = json`;
  const counted = { wasted: 0, plans: 0 };
  function count(node) {
    const removed = (node['Rows Removed by Join Filter'] ?? 0) + (node['Rows Removed by Filter'] ?? 0);
    counted.wasted += removed * node['Actual Loops'];
    node.Plans?.forEach(count);
  }
  server.app.bulkDatabase.pool.on('connect', (client) => {
    client.query(settings);
    client.on('notice', ({ message }) => {
      if (!message.startsWith('duration:')) return;
      counted.plans++;
      count(JSON.parse(message.slice(message.indexOf('{'))).Plan);
    });
  });
  async function wastedBy(call) {
    Object.assign(counted, { wasted: 0, plans: 0 });
    const result = await call();
    expect(counted.plans).toBeGreaterThan(0);
    return { result, perTask: counted.wasted / TASKS };
  }
  return { ada: await server.workspace(), wastedBy };
}

test('right after a first import, the work of an export grows with its tasks, and not with their square', async (context) => {
  const { ada, wastedBy } = await newServer(context);
  const rows = Array.from({ length: TASKS }, (_, n) => `${n + 1},Task ${n},${n % 5 ? n : ''},A comment\n`);
  const text = `ID,Title,Depends on,Comment\n${rows.join('')}`;
  await ada.import_tasks({ files: [{ path: 'tasks.csv', text }] });
  const json = await wastedBy(() => ada.export_workspace());
  const backlog = await wastedBy(() => ada.export_workspace({ format: 'backlog_md' }));
  expect(json.result.tables.tasks).toHaveLength(TASKS);
  expect.soft(json.perTask).toBeLessThan(30);
  expect.soft(backlog.perTask).toBeLessThan(30);

  const other = await newServer(context);
  const files = [{ path: 'nightdesk.json', text: JSON.stringify(json.result) }];
  expect((await other.wastedBy(() => other.ada.import_tasks({ files }))).perTask).toBeLessThan(30);
});
