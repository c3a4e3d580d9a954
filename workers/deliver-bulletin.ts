// Sends a brief, a reminder, a summary or a test, and rewrites it as its decisions end.
import { sendBulletin } from '../src/adapters/slack/out/bulletin.ts';
import type { App } from '../src/app.ts';
import { readBulletin } from '../src/features/notifications/index.ts';
import type { Job } from './job.ts';
import { deliver, slackOf } from './slack.ts';

export async function deliverBulletin(app: App, stopping: AbortSignal): Promise<Job> {
  const slack = await slackOf(app, stopping);
  return {
    name: 'deliver-bulletin',
    queue: 'slack',
    perWorkspace: 16,
    // Slack takes about fifty rewrites a minute.
    restSeconds: 1,
    async run({ id }) {
      const bulletin = await app.database.session((db) => readBulletin(db, id));
      if (!bulletin) return;
      const { delivery, worthSending } = bulletin;
      const carry = (sender: Parameters<typeof sendBulletin>[0]) => sendBulletin(sender, bulletin);
      await deliver(app, slack, { delivery, personId: delivery.person_id, over: !worthSending, carry });
    },
  };
}
