// What the jobs that talk to Slack share.
import { SlackFailure } from '../src/adapters/slack/failure.ts';
import { Sender } from '../src/adapters/slack/out/sender.ts';
import type { App } from '../src/app.ts';
import { type Delivery, retryStuck, saveDelivery } from '../src/features/notifications/index.ts';
import { RetryAfter } from './job.ts';

type Api = Promise<import('../src/adapters/slack/api.ts').SlackApi>;

/** One for each process, since a `Retry-After` binds all its jobs. */
const apis = new WeakMap<App, Api>();

/** Bolt is slow to load, so a server without Slack never does. */
export function slackOf(app: App, stopping: AbortSignal): Api | undefined {
  if (app.settings.SLACK_BOT_TOKEN && !apis.has(app))
    apis.set(
      app,
      import('../src/adapters/slack/api.ts').then(({ SlackApi }) => new SlackApi(app, stopping)),
    );
  return apis.get(app);
}

/** Has the job run again if Slack may yet do it. Returns if it never will, and throws otherwise. */
export function retryUnlessPermanent(error: unknown): asserts error is SlackFailure {
  if (!(error instanceof SlackFailure)) throw error;
  if (error.retryAfter) throw new RetryAfter(error.retryAfter, error.message);
  if (!error.permanent) throw error;
}

interface Round {
  delivery: Delivery;
  personId: number;
  /** There is nothing new to tell. */
  over: boolean;
  /** Says whether it posted a message. */
  carry(sender: Sender): Promise<boolean>;
}

/** Carries a delivery, and notes what stands in its way. After a permanent error it waits until something is mended. */
export async function deliver(
  app: App,
  slack: Awaited<Api> | undefined,
  { delivery, personId, over, carry }: Round,
) {
  function note(problem: string): Promise<void> {
    const nothingLeft = over && !['sending', 'sent'].includes(delivery.state);
    return app.database.session((db) =>
      saveDelivery(db, delivery, nothingLeft ? { state: 'ended' } : { problem }),
    );
  }
  if (!slack) return note('not_configured');
  try {
    // A message that gets through shows that the way to this person is open again.
    if (await carry(new Sender(app, slack, delivery, personId)))
      await app.pipeline.asServer(delivery.workspace_id, (ctx) => retryStuck(ctx, personId));
  } catch (error) {
    if (error instanceof SlackFailure && error.problem) await note(error.problem);
    retryUnlessPermanent(error);
    app.log.error({ delivery: delivery.id, reason: error.message }, 'Slack refused a message');
  }
}
