// Brings a decision's message in line with the decision. Each step is saved, so it can stop anywhere and run again.
import type { App } from '../../app.ts';
import {
  type Delivery,
  type Errand,
  linkByEmail,
  linkOf,
  type SlackLink,
  saveChannel,
  saveDelivery,
} from '../../features/notifications/index.ts';
import type { SlackApi } from './api.ts';
import type { Message } from './blocks.ts';
import { endedMessage, markerOf, movedMessage, openMessage, SMALL_ROOM } from './decision-message.ts';
import type { SlackFailure } from './failure.ts';

const NO_MESSAGE = {
  state: 'waiting',
  slack_user_id: null,
  channel_id: null,
  message_ts: null,
  sending_at: null,
} as const;

export class Courier {
  private readonly app: App;
  private readonly slack: SlackApi;

  constructor(app: App, slack: SlackApi) {
    this.app = app;
    this.slack = slack;
  }

  /** Says whether it posted a new message. */
  async deliver(errand: Errand): Promise<boolean> {
    const { decision, person, delivery } = errand;
    if (delivery.state === 'sending') await this.findOutIfSent(delivery);
    if (decision.status !== 'open') {
      await this.retire(delivery, endedMessage(decision, this.app.url));
      await this.save(delivery, { state: 'ended' });
      return false;
    }

    const known = await this.app.database.session((db) => linkOf(db, person.id));
    if (delivery.state === 'sent') {
      if (delivery.slack_user_id === known?.slack_user_id) {
        await this.save(delivery, {});
        return false;
      }
      await this.retire(delivery, movedMessage(decision));
      await this.save(delivery, NO_MESSAGE);
    }
    const link = known ?? (await this.findByEmail(person));
    await (link ? this.post(errand, link) : this.save(delivery, { problem: 'not_linked' }));
    return link !== undefined;
  }

  private async findByEmail({ id, email }: Errand['person']): Promise<SlackLink | undefined> {
    const user = await this.slack.userWithEmail(email);
    return user ? this.app.database.session((db) => linkByEmail(db, id, user)) : undefined;
  }

  private async post({ decision, person, delivery }: Errand, link: SlackLink): Promise<void> {
    const { slack_user_id } = link;
    const remember = (channel_id: string | null) =>
      this.app.database.session((db) => saveChannel(db, person.id, { slack_user_id, channel_id }));
    const channel_id = link.channel_id ?? (await this.slack.openDm(slack_user_id));
    if (!link.channel_id) await remember(channel_id);

    const send = (room?: number) =>
      this.slack.post(channel_id, openMessage(decision, delivery.token, this.app.url, room));
    // Slack does not say how it measures a whole message, so it may refuse one that seemed to fit.
    const sendToFit = () =>
      send().catch((failure) =>
        failure.message === 'msg_blocks_too_long' ? send(SMALL_ROOM) : Promise.reject(failure),
      );
    await this.save(delivery, { state: 'sending', slack_user_id, channel_id, sending_at: new Date() });
    const message_ts = await sendToFit().catch(async (failure: SlackFailure) => {
      if (failure.kind !== 'unclear') await this.save(delivery, NO_MESSAGE);
      // An app that was installed afresh has new DMs.
      if (failure.message === 'channel_not_found') await remember(null);
      throw failure;
    });
    await this.save(delivery, { state: 'sent', message_ts });
  }

  /** Slack has no way to post only once, so after an unclear failure the DM's history decides. */
  private async findOutIfSent(delivery: Delivery): Promise<void> {
    const message_ts = await this.slack
      .findMessage(delivery.channel_id as string, markerOf(delivery.token), delivery.sending_at as Date)
      .catch((failure: SlackFailure) => {
        // Where the history cannot be read, twice is better than never.
        if (failure.kind === 'refused' || failure.message === 'missing_scope') return undefined;
        throw failure;
      });
    await this.save(delivery, message_ts ? { state: 'sent', message_ts } : NO_MESSAGE);
  }

  /** Takes the buttons off the message, if there is one. */
  private async retire({ state, channel_id, message_ts }: Delivery, message: Message): Promise<void> {
    if (state !== 'sent') return;
    await this.slack
      .rewrite(channel_id as string, message_ts as string, message)
      .catch((failure: SlackFailure) => {
        if (failure.kind !== 'refused') throw failure;
        this.app.log.warn({ reason: failure.message }, 'Slack would not rewrite a message');
      });
  }

  private save(delivery: Delivery, step: Partial<Delivery>): Promise<void> {
    return this.app.database.session((db) => saveDelivery(db, delivery, step));
  }
}
