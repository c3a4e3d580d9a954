// Sends a decision to its person in Slack, or rewrites the message once the decision has ended or moved.
import { sendDecision } from '../src/adapters/slack/out/decision.ts';
import type { App } from '../src/app.ts';
import {
  readDecisionDelivery,
  refreshListings,
  retryStuck,
  workspacesWithStuck,
} from '../src/features/notifications/index.ts';
import type { Job } from './job.ts';
import { deliver, slackOf } from './slack.ts';

export async function deliverDecision(app: App, stopping: AbortSignal): Promise<Job> {
  const { database, pipeline } = app;
  const slack = await slackOf(app, stopping);
  // New settings come with a start, so whatever was wrong may be mended.
  for (const id of slack ? await database.session(workspacesWithStuck) : [])
    await pipeline.asServer(id, retryStuck);

  return {
    name: 'deliver-decision',
    queue: 'slack',
    perWorkspace: 16,
    async run({ workspaceId, id }) {
      const pending = await database.session((db) => readDecisionDelivery(db, id));
      if (!pending) return;
      if (slack) await pipeline.asServer(workspaceId, (ctx) => refreshListings(ctx, pending));
      const over = pending.decision.status !== 'open';
      await deliver(app, slack, { ...pending, over, carry: (sender) => sendDecision(sender, pending) });
    },
  };
}
