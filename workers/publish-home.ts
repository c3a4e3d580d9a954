// Draws a person's App Home as things are now.
import { linkedAccounts } from '../src/adapters/slack/accounts.ts';
import { homeOf } from '../src/adapters/slack/overview.ts';
import type { App } from '../src/app.ts';
import { linkOf } from '../src/features/notifications/index.ts';
import type { Job } from './job.ts';
import { retryUnlessPermanent, slackOf } from './slack.ts';

export async function publishHome(app: App, stopping: AbortSignal): Promise<Job> {
  const slack = await slackOf(app, stopping);
  return {
    name: 'publish-home',
    queue: 'slack',
    perWorkspace: 16,
    // Slack takes about a hundred of these a minute.
    restSeconds: 0.5,
    async run({ id }) {
      const user = (await app.database.session((db) => linkOf(db, id)))?.slack_user_id;
      if (!slack || !user) return;
      await slack.publishHome(user, await homeOf(app, await linkedAccounts(app, user))).catch((error) => {
        retryUnlessPermanent(error);
        app.log.warn({ reason: error.message }, 'Slack refused an App Home');
      });
    },
  };
}
