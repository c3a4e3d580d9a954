// Sends a decision to its person in Slack, or rewrites the message once the decision has ended or moved.
import { Courier } from '../src/adapters/slack/courier.ts';
import { SlackFailure } from '../src/adapters/slack/failure.ts';
import type { App } from '../src/app.ts';
import { OUTBOX_TOPIC } from '../src/core/outbox.ts';
import { type Errand, readErrand, retryStuck, saveDelivery } from '../src/features/notifications/index.ts';
import { type Job, RetryAfter } from './job.ts';

export async function deliverDecision(app: App, stopping: AbortSignal): Promise<Job> {
  const { database, signals, settings, log } = app;
  // Bolt is slow to load, so a server without Slack never does.
  const slack = settings.SLACK_BOT_TOKEN && (await import('../src/adapters/slack/api.ts'));
  const courier = slack && new Courier(app, new slack.SlackApi(app, stopping));

  async function retry(of?: Parameters<typeof retryStuck>[1]): Promise<void> {
    if (await database.transaction((db) => retryStuck(db, of))) signals.send(OUTBOX_TOPIC);
  }

  /** Leaves the delivery until something is mended, unless there is nothing left to tell. */
  function setAside({ decision, delivery }: Errand, problem: string): Promise<void> {
    const over = decision.status !== 'open' && ['waiting', 'ended'].includes(delivery.state);
    return database.session((db) => saveDelivery(db, delivery, over ? { state: 'ended' } : { problem }));
  }

  // New settings come with a start, so whatever was wrong may be mended.
  if (courier) await retry();

  return {
    name: 'deliver-decision',
    concurrency: 8,
    async run({ workspaceId, id }) {
      const errand = await database.session((db) => readErrand(db, id));
      if (!errand) return;
      if (!courier) return setAside(errand, 'not_configured');
      try {
        // A message that gets through shows that the way to this person is open again.
        if (await courier.deliver(errand)) await retry({ workspaceId, personId: errand.person.id });
      } catch (error) {
        if (!(error instanceof SlackFailure)) throw error;
        if (error.retryAfter) throw new RetryAfter(error.retryAfter, error.message);
        if (!error.permanent) throw error;
        log.error({ decision: errand.decision.ref, reason: error.message }, 'Slack refused a message');
        await setAside(errand, error.message);
      }
    },
  };
}
