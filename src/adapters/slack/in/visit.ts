// One request from one Slack user: who they are, and the operations that it calls in their name.
import { setTimeout } from 'node:timers/promises';
import type { App } from '../../../app.ts';
import type { Caller } from '../../../core/caller.ts';
import { Refusal } from '../../../core/errors.ts';
import type { Operation } from '../../../core/operation.ts';
import type { Resolved } from '../../../core/pipelined.ts';
import { decisionView, findDecision } from '../../../features/decisions/index.ts';
import { hashOf } from '../../../features/people/index.ts';
import { type Account, accountsOf } from '../accounts.ts';
import type { SlackApi } from '../api.ts';
import { SlackFailure } from '../failure.ts';
import type { Message } from '../views/blocks.ts';
import { handleOf, readValue } from '../views/buttons.ts';

/** Slack gives three seconds, and never sends a click again. So work comes before the ack, unless it takes this long. */
const ACK_BY_MS = 2000;

const NOT_LINKED =
  'Your Slack account is not linked to Nightdesk. Get a code in the Control Room, under Settings, Slack, and send it to this app in a DM.';

/** What `work` gives, if it is in time for the ack. */
export const inTime = <Result>(work: Promise<Result>) =>
  Promise.race([work.then((result) => ({ result })), setTimeout(ACK_BY_MS, undefined, { ref: false })]);

export class Visit {
  readonly app: App;
  readonly slack: SlackApi;
  readonly user: string;
  private readonly identity: unknown;

  /** `identity` is the same for a request that is sent again, and for no other. */
  constructor({ app, slack }: { app: App; slack: SlackApi }, user: string, identity: unknown) {
    this.app = app;
    this.slack = slack;
    this.user = user;
    this.identity = identity;
  }

  async accounts(): Promise<[Account, ...Account[]]> {
    const [first, ...others] = await accountsOf(this.app, this.slack, this.user);
    if (!first) throw new Refusal('forbidden', `${NOT_LINKED} Nothing was changed.`);
    return [first, ...others];
  }

  async callerIn(workspaceId: number): Promise<Caller> {
    const account = (await this.accounts()).find(({ caller }) => caller.workspaceId === workspaceId);
    if (account) return account.caller;
    throw new Refusal(
      'forbidden',
      'Your Slack account is not linked to a person in that workspace. Nothing was changed.',
    );
  }

  async read(caller: Caller, number: number) {
    return decisionView(await this.app.pipeline.transact(caller, (ctx) => findDecision(ctx, number)));
  }

  /** The decision that a button or a modal names. */
  async decisionNamed(handle: string) {
    const { workspaceId, subject } = readValue(handle);
    const caller = await this.callerIn(workspaceId);
    const gone = new Refusal(
      'not_found',
      'That decision is gone, or is not yours to see. Nothing was changed.',
    );
    const decision = await this.read(caller, Number(/\d{1,9}$/.exec(subject)?.[0] ?? 0)).catch((error) =>
      Promise.reject(error.code === 'not_found' ? gone : error),
    );
    if (handleOf(workspaceId, decision) !== handle) throw gone;
    return { caller, decision };
  }

  /** A write applies once, however often Slack or an eavesdropper sends its request. */
  call<Result extends object>(
    caller: Caller,
    operation: Operation<string, never, Result>,
    input: object = {},
  ) {
    const once = operation.effect !== 'reads' && {
      idempotency_key: `slack:${hashOf(JSON.stringify(this.identity))}`,
    };
    return this.app.pipeline.call(caller, operation, { ...input, ...once }) as Promise<
      Resolved<Result> & { replayed?: true }
    >;
  }

  /** Why it failed, for the person. */
  explain(error: unknown): string {
    if (error instanceof SlackFailure) return `Slack would not show that (${error.message}). Try again.`;
    const { code, message } = this.app.pipeline.refusalFor(error);
    return code === 'unavailable' ? 'Nightdesk cannot reach its database. Try again shortly.' : message;
  }

  /** For words that come too late for the ack. */
  async dm(message: Message): Promise<void> {
    await this.slack.post(await this.slack.openDm(this.user), message);
  }
}
