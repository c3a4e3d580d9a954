// Posts and rewrites one delivery's message. Each step is saved, so a job can stop anywhere and run again.
import type { App } from '../../../app.ts';
import type { Context } from '../../../core/context.ts';
import {
  type Address,
  type Delivery,
  linkOf,
  type SlackLink,
  type Step,
  saveChannel,
  saveDelivery,
} from '../../../features/notifications/index.ts';
import { findInSlack } from '../accounts.ts';
import type { SlackApi } from '../api.ts';
import type { SlackFailure } from '../failure.ts';
import type { Message } from '../views/blocks.ts';

const NO_MESSAGE: Step = {
  state: 'waiting',
  slack_user_id: null,
  channel_id: null,
  message_ts: null,
  sending_at: null,
};

/** `small` asks for a much shorter message. */
type Draft = (small: boolean) => Message;

/** Slack does not say how it measures a whole message, so it may refuse one that seemed to fit. */
const toFit = <Result>(draft: Draft, send: (message: Message) => Promise<Result>) =>
  send(draft(false)).catch((failure) =>
    failure.message === 'msg_blocks_too_long' ? send(draft(true)) : Promise.reject(failure),
  );

export class Sender {
  readonly app: App;
  private readonly slack: SlackApi;
  private readonly delivery: Delivery;
  private readonly personId: number;

  constructor(app: App, slack: SlackApi, delivery: Delivery, personId: number) {
    this.app = app;
    this.slack = slack;
    this.delivery = delivery;
    this.personId = personId;
  }

  /** Slack has no way to post only once, so after an unclear failure the DM's history decides. */
  async findOutIfSent(): Promise<void> {
    const { state, channel_id, token, sending_at } = this.delivery;
    if (state !== 'sending') return;
    const message_ts = await this.slack
      .findMessage(channel_id as string, token, sending_at as Date)
      .catch((failure: SlackFailure) => {
        // Where the history cannot be read, twice is better than never.
        if (failure.kind === 'refused' || failure.message === 'missing_scope') return undefined;
        throw failure;
      });
    await this.save(message_ts ? { state: 'sent', message_ts } : NO_MESSAGE);
  }

  /** Says whether the person has the message. If it is with someone else, it becomes `farewell` and is forgotten. */
  async isWithPerson(farewell: () => Message): Promise<boolean> {
    if (!this.delivery.message_ts) return false;
    const link = await this.link();
    if (this.delivery.slack_user_id === link?.slack_user_id) return true;
    await this.rewrite(farewell);
    await this.forget();
    return false;
  }

  /** Says whether there was a message that Slack let it rewrite. */
  async rewrite(draft: Draft): Promise<boolean> {
    const { channel_id, message_ts } = this.delivery;
    if (!channel_id || !message_ts) return false;
    try {
      await toFit(draft, (message) => this.slack.rewrite(channel_id, message_ts, message));
      return true;
    } catch (failure) {
      if ((failure as SlackFailure).kind !== 'refused') throw failure;
      this.app.log.warn({ reason: (failure as SlackFailure).message }, 'Slack would not rewrite a message');
      return false;
    }
  }

  /** Posts to the person's DM if `route` leaves the delivery `sending`, and says whether it did. */
  async post(route: (ctx: Context, to: Address) => Promise<void>, draft: Draft): Promise<boolean> {
    const { app, slack, delivery, personId } = this;
    const link = (await this.link()) ?? (await findInSlack(app, slack, personId));
    if (!link) {
      await this.save({ state: 'waiting', person_id: personId, problem: 'not_linked' });
      return false;
    }
    const { slack_user_id } = link;
    const remember = (channel_id: string | null) =>
      app.database.session((db) => saveChannel(db, personId, { slack_user_id, channel_id }));
    const channel_id = link.channel_id ?? (await slack.openDm(slack_user_id));
    if (!link.channel_id) await remember(channel_id);

    await app.pipeline.asServer(delivery.workspace_id, (ctx) => route(ctx, { slack_user_id, channel_id }));
    if (delivery.state !== 'sending') return false;
    const message_ts = await toFit(draft, ({ text, blocks }) =>
      // The token is what finds the message again in the DM's history.
      slack.post(channel_id, {
        text,
        blocks: blocks.map((block, index) => (index === 0 ? { ...block, block_id: delivery.token } : block)),
      }),
    ).catch(async (failure: SlackFailure) => {
      if (failure.kind !== 'unclear') await this.forget();
      // An app that was installed afresh has new DMs.
      if (failure.message === 'channel_not_found') await remember(null);
      throw failure;
    });
    await this.save({ state: 'sent', message_ts });
    return true;
  }

  forget(): Promise<void> {
    return this.save(NO_MESSAGE);
  }

  save(step: Step): Promise<void> {
    return this.app.database.session((db) => saveDelivery(db, this.delivery, step));
  }

  private link(): Promise<SlackLink | undefined> {
    return this.app.database.session((db) => linkOf(db, this.personId));
  }
}
