import type { SlackCommandMiddlewareArgs, types } from '@slack/bolt';
import { ref } from '../../../core/refs.ts';
import { count } from '../../../core/words.ts';
import type { Account } from '../accounts.ts';
import { AS_WRITTEN } from '../api.ts';
import { COMMAND } from '../manifest.ts';
import { inboxOf, MOST_WORKSPACES, shareOf, statusOf } from '../overview.ts';
import { inline, type Message, notice, section } from '../views/blocks.ts';
import { handleOf } from '../views/buttons.ts';
import { readingModal } from '../views/decision-modal.ts';
import { fromSlack } from '../views/mrkdwn.ts';
import { add, blankTask, pause, queue, resume, taskFrom } from './actions.ts';
import { inTime, type Visit } from './visit.ts';

const USAGE = [
  ['add Fix the login', 'adds a task; with no title, it opens a form'],
  ['queue Fix the login', 'adds a task and gives it to agents; `queue T-42` gives them that one'],
  ['inbox', 'lists what waits for you'],
  ['D-7', 'opens that decision'],
  ['status', 'shows the queue and the budget'],
  ['pause', 'stops all agents, with a reason if you give one'],
  ['resume', 'lets them work again'],
].map(([example, effect]) => `\`${COMMAND} ${example}\` ${effect}`);

/** As in the CLI. A phone turns two hyphens into a dash. */
const AGENT_FLAG = /^(--|[–—])agent\b|\s(--|[–—])agent$/;

interface Order {
  visit: Visit;
  /** A new task goes to the first. */
  accounts: [Account, ...Account[]];
  words: string;
}

type Outcome = Message | types.ModalView;

const whereOf = ({ accounts }: Order) => (accounts.length > 1 ? ` in ${accounts[0].workspace}` : '');

function addOrQueue(order: Order, forAgents: boolean): Promise<Outcome> {
  const { visit, accounts, words } = order;
  const { caller } = accounts[0];
  const text = words.replace(AGENT_FLAG, '').trim();
  if (!text) return blankTask(visit, caller);
  if (forAgents && /^t-\d+$/i.test(text)) return queue(visit, caller, text, whereOf(order));
  const assignee = forAgents || text !== words ? 'agent' : undefined;
  return add(visit, caller, { ...taskFrom(text), assignee }, whereOf(order));
}

async function inEach({ visit, accounts, words }: Order, action: typeof pause): Promise<Message> {
  const lines = [];
  for (const { caller, workspace } of accounts) {
    const line = await action(visit, caller, words).catch((error) => visit.explain(error));
    lines.push(accounts.length > 1 ? `${workspace}: ${line}` : line);
  }
  return notice(lines.join(' '));
}

const ORDERS: Record<string, (order: Order) => Promise<Outcome>> = {
  add: (order) => addOrQueue(order, false),
  queue: (order) => addOrQueue(order, true),
  pause: (order) => inEach(order, pause),
  resume: (order) => inEach(order, resume),
  async status({ visit, accounts }) {
    const all = await Promise.all(
      accounts.slice(0, MOST_WORKSPACES).map((account) => statusOf(visit.app, account)),
    );
    return { text: all.map(({ words }) => words).join('\n'), blocks: all.flatMap(({ blocks }) => blocks) };
  },
  async inbox({ visit, accounts }) {
    const shown = accounts.slice(0, MOST_WORKSPACES);
    const room = shareOf({ blocks: 50, characters: 13_000 }, shown.length);
    const message = { text: '', blocks: [] as types.KnownBlock[] };
    for (const account of shown) {
      const { total, blocks } = await inboxOf(visit.app, account, room, true);
      const title = `${count(total, 'decision')} in ${inline(account.workspace, 100)}`;
      message.text += `${title}. `;
      message.blocks.push(section(`*${title}*`), ...blocks);
    }
    return message;
  },
};

async function obey(visit: Visit, text: string): Promise<Outcome> {
  const [verb = ''] = text.split(/\s/, 1);
  const name = verb.toLowerCase();
  const number = ref('decision').safeParse(text).data;
  if (number !== undefined) {
    const [{ caller }] = await visit.accounts();
    const decision = await visit.read(caller, number);
    return readingModal(decision, handleOf(caller.workspaceId, decision));
  }
  const run = Object.hasOwn(ORDERS, name) && ORDERS[name];
  if (run) return run({ visit, accounts: await visit.accounts(), words: text.slice(verb.length).trim() });
  const fault = ['', 'help'].includes(name)
    ? []
    : [`Nightdesk has no command "${inline(verb, 60)}". Nothing was changed.`];
  const markup = [...fault, ...USAGE].join('\n');
  return { text: markup, blocks: [section(markup)] };
}

/** Only the person who typed it sees the reply. */
export async function onCommand(visit: Visit, { ack, command }: SlackCommandMiddlewareArgs): Promise<void> {
  const obeying = obey(visit, fromSlack(command.text).trim())
    .then(async (outcome) =>
      'type' in outcome ? void (await visit.slack.openModal(command.trigger_id, outcome)) : outcome,
    )
    .catch((error) => notice(visit.explain(error)));
  const early = await inTime(obeying);
  await ack(early?.result && { ...early.result, ...AS_WRITTEN, response_type: 'ephemeral' });
  const late = early ? undefined : await obeying;
  if (late) await visit.dm(late);
}
