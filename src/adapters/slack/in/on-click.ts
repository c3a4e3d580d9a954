import type { BlockButtonAction, SlackActionMiddlewareArgs, types } from '@slack/bolt';
import type { Caps } from '../../../../db/shapes.ts';
import { getSpending } from '../../../features/runs/operations.ts';
import { AS_WRITTEN } from '../api.ts';
import { type Message, notice } from '../views/blocks.ts';
import { type Action, readValue } from '../views/buttons.ts';
import { readingModal, wordsModal } from '../views/decision-modal.ts';
import { budgetModal } from '../views/forms.ts';
import { asModal, readFields } from '../views/modal.ts';
import { answer, blankTask, pause, queue, redrawHome, resume } from './actions.ts';
import { inTime, type Visit } from './visit.ts';

type Args = SlackActionMiddlewareArgs<BlockButtonAction>;

interface Click {
  visit: Visit;
  value: string;
  /** What follows the first colon in the `action_id`, and the second. */
  detail?: string;
  unmet?: string;
  /** The message's "remember" box is ticked. */
  remember: boolean;
  onHome: boolean;
}

type Outcome = Message | types.ModalView | undefined;

const callerOf = ({ visit, value }: Click) => visit.callerIn(readValue(value).workspaceId);

/** On App Home the redrawn page is the answer. */
const flip = (action: typeof resume) => async (click: Click) => {
  const caller = await callerOf(click);
  const words = await action(click.visit, caller);
  return click.onHome ? void (await redrawHome(click.visit, caller)) : notice(words);
};

const CLICKS: Record<Action, (click: Click) => Promise<Outcome>> = {
  async decide({ visit, value, detail, unmet, remember }) {
    const { caller, decision } = await visit.decisionNamed(value);
    return (await answer(visit, caller, { decision: decision.ref, choice: detail, unmet, remember })).warning;
  },
  words: async ({ visit, value, remember }) =>
    wordsModal((await visit.decisionNamed(value)).decision, value, remember),
  read: async ({ visit, value, detail }) =>
    readingModal((await visit.decisionNamed(value)).decision, value, Number(detail ?? 1)),
  // The tick comes again with the click that answers.
  remember: async () => undefined,
  queue: async (click) => queue(click.visit, await callerOf(click), readValue(click.value).subject),
  pause: flip(pause),
  resume: flip(resume),
  add: async (click) => blankTask(click.visit, await callerOf(click)),
  async raise(click) {
    const caller = await callerOf(click);
    const cap = readValue(click.value).subject as keyof Caps;
    return budgetModal(
      caller.workspaceId,
      cap,
      (await click.visit.call(caller, getSpending)).tonight.caps[cap],
    );
  },
  ping: async () => notice('Your click has reached Nightdesk. All is set.'),
};

function showModal(
  { slack }: Visit,
  { view, trigger_id }: Args['body'],
  modal: types.ModalView,
): Promise<void> {
  return view?.type === 'modal' ? slack.replaceModal(view.id, modal) : slack.openModal(trigger_id, modal);
}

/** Says it where the person is looking. */
async function tell(visit: Visit, { body, respond }: Args, message: Message): Promise<void> {
  const { view, container, channel } = body;
  if (view) return showModal(visit, body, asModal(message)).catch(() => visit.dm(message));
  // An ephemeral message may be in a channel that the app is not in.
  if (container?.is_ephemeral)
    return void (await respond({
      ...message,
      ...AS_WRITTEN,
      response_type: 'ephemeral',
      replace_original: false,
    }));
  const where = channel?.id ?? container?.channel_id;
  return where ? visit.slack.whisper(where, visit.user, message) : visit.dm(message);
}

export async function onClick(visit: Visit, args: Args): Promise<void> {
  const { ack, action, body } = args;
  const [name = '', detail, unmet] = action.action_id.split(':');
  if (!Object.hasOwn(CLICKS, name)) return ack();
  const click = {
    visit,
    value: action.value ?? '',
    detail,
    unmet,
    remember: readFields(body.state).remember !== undefined,
    onHome: body.view?.type === 'home',
  };
  const acting = CLICKS[name as Action](click)
    .then(async (outcome) =>
      outcome && 'type' in outcome ? void (await showModal(visit, body, outcome)) : outcome,
    )
    .catch((error) => notice(visit.explain(error)));
  await inTime(acting);
  await ack();
  const message = await acting;
  if (message) await tell(visit, args, message);
}
