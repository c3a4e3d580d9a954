// Sends a decision to its person in Slack, or rewrites the message once the decision has ended or moved.
import { carryDecision } from '../src/adapters/slack/out/decision.ts';
import type { App } from '../src/app.ts';
import {
  readErrand,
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
      const errand = await database.session((db) => readErrand(db, id));
      if (!errand) return;
      if (slack) await pipeline.asServer(workspaceId, (ctx) => refreshListings(ctx, errand));
      const over = errand.decision.status !== 'open';
      await deliver(app, slack, { ...errand, over, carry: (courier) => carryDecision(courier, errand) });
    },
  };
}
