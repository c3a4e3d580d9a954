// Posts one message to its webhook, and logs what came of it.
import { once } from 'node:events';
import { type Agent, type IncomingMessage, request } from 'node:http';
import { Webhook } from 'standardwebhooks';
import type { App } from '../src/app.ts';
import { logAttempt, pendingMessage } from '../src/features/notifications/index.ts';
import { guardedAgents, reasonOf } from '../src/platform/outbound.ts';
import { type Job, PutOff, RetryAfter } from './job.ts';
import { Turns } from './turns.ts';

const TIMEOUT_SECONDS = 10;
const BUSY = 'It had yet to answer earlier messages.';

type Message = NonNullable<Awaited<ReturnType<typeof pendingMessage>>>;

/** Resolves to the status. A redirect is not followed, and the reply's body is never kept. */
async function post({ message_id, body, secret }: Message, url: URL, agent: Agent, signal: AbortSignal) {
  const now = new Date();
  const headers = {
    'content-type': 'application/json',
    'user-agent': 'Nightdesk',
    'webhook-id': message_id,
    'webhook-timestamp': Math.floor(now.getTime() / 1000),
    'webhook-signature': new Webhook(secret).sign(message_id, now, body),
  };
  const sending = request(url, { method: 'POST', headers, agent, signal }).end(body);
  const [response] = (await once(sending, 'response')) as [IncomingMessage];
  // The status is all that counts. A body that never ends is cut off by the signal.
  sending.on('error', () => {});
  return response.resume().statusCode ?? 0;
}

export async function deliverWebhook({ database, settings }: App, stopping: AbortSignal): Promise<Job> {
  const agentFor = guardedAgents(settings);
  const turns = new Turns();

  async function failureOf(message: Message): Promise<string | null> {
    const url = new URL(message.url);
    const timeout = AbortSignal.timeout(TIMEOUT_SECONDS * 1000);
    try {
      const status = await post(message, url, agentFor(url), AbortSignal.any([timeout, stopping]));
      if (status >= 200 && status < 300) return null;
      return `It answered ${status}${status < 400 ? ', and redirects are not followed' : ''}.`;
    } catch (error) {
      stopping.throwIfAborted();
      return timeout.aborted
        ? `It did not answer within ${TIMEOUT_SECONDS} seconds.`
        : reasonOf(error as Error);
    }
  }

  return {
    name: 'deliver-webhook',
    queue: 'outside',
    perWorkspace: 32,
    async run({ id, workspaceId }) {
      const message = await database.session((db) => pendingMessage(db, id), { workspaceId });
      if (!message) return;
      const turn = await turns.take(message.webhook_id, () => failureOf(message));
      if ('seconds' in turn && !message.overdue) throw new PutOff(turn.seconds, BUSY);
      const failure = 'seconds' in turn ? BUSY : turn.result;
      const seconds = await database.session((db) => logAttempt(db, id, failure), { workspaceId });
      if (failure && seconds) throw new RetryAfter(seconds, failure);
    },
  };
}
