// A workspace that takes all the connections, memory and jobs that it can.
import pg from 'pg';
import { post } from '../test/support/client.ts';
import { halfSend, openBody } from '../test/support/neighbours.ts';
import { startReceiver } from '../test/support/receiver.ts';
import { times } from '../test/support/work.ts';
import { openDesk } from './desk.ts';

const GREED_MS = 3000;
const WEBHOOKS = 20;
/** Of each kind, at each web process. It is more than a pool has connections. */
const CALLS = 12;

/** It lets go only once the others have begun more of their tasks. */
export async function takeAll(night) {
  const { fleet, until, pause, progress, over } = night;
  const { person, key, workspaceId } = await openDesk(night, 'Greedy', []);
  const receiver = await startReceiver({ onTestFinished: (stop) => over.addEventListener('abort', stop) });
  receiver.status = 'never';
  await times(WEBHOOKS, (index) =>
    person.must('create_webhook', { url: `${receiver.url}/${index}`, events: ['task.ready'] }),
  );
  await times(CALLS, () => person.must('add_task', { title: 'Locked', assignee: 'agent' }));

  const locker = new pg.Client(fleet.databaseUrl).on('error', () => {});
  await locker.connect();
  await locker.query(`begin; select from nightdesk.tasks where workspace_id = ${workspaceId} for update`);
  const body = openBody(20 * 1024 * 1024);
  const halfSent = [];
  for (const { url } of fleet.webs) {
    const call = (name, input) =>
      post(`${url}/api/v1/${name}`, key, input).then(
        (reply) => reply.text(),
        () => {},
      );
    for (let count = 0; count < CALLS; count++) {
      call('update_task', { task: 1, title: `Edit ${count}` });
      call('export_workspace', {});
      halfSent.push(halfSend(url, key, 'import_tasks', body));
    }
  }
  try {
    const before = progress();
    // The others may have used up what the night had let in.
    night.allowed += 0.01;
    await Promise.all([pause(GREED_MS), until(() => progress() > before || before === 1)]);
  } finally {
    for (const sending of halfSent) sending.destroy();
    receiver.status = 204;
    receiver.hangUp();
    await locker.end();
  }
}
