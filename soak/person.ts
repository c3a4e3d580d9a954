// What a person does all night: queues tasks, raises the budget, follows the feed and answers in Slack.
import { readValue } from '../src/adapters/slack/views/buttons.ts';
import { NO_CAPS } from '../test/support/work.ts';

const LOOK_MS = 50;
const CLICK_AGAIN_MS = 3000;
/** The budget is raised in small steps, so that agents race for its last task many times. */
const RAISE = 15;
const AT_ONCE = 4;

/** Queues as much as the faults allow, so that the work lasts until the last of them. */
export async function queueTasks(night, { tasks, person }) {
  let next = 0;
  async function queue() {
    while (next < tasks.length) {
      const index = next++;
      const task = tasks[index];
      await night.until(() => index < night.allowed * tasks.length);
      const added = await person.must('add_task', {
        title: `Task ${index}`,
        assignee: 'agent',
        agent_ok: task.kind !== 'review',
        needs_plan: task.kind === 'plan',
        depends_on: task.kind === 'follower' ? tasks[index - 2 * AT_ONCE]?.ref : undefined,
      });
      task.ref = added.task.ref;
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, queue));
}

export function raiseBudget(desk) {
  desk.cap += RAISE;
  return desk.person.must('update_settings', { night_budget: { ...NO_CAPS, max_tasks: desk.cap } });
}

export async function keepBudget(night, desk) {
  while (desk.cap < desk.tasks.length) {
    await night.until(() => desk.begun >= desk.cap);
    night.count('times the budget was reached');
    // Time for a claim past the cap to be heard of.
    await night.pause(LOOK_MS);
    await raiseBudget(desk);
  }
}

/** Reads on to the end of the feed. */
export async function catchUp({ person, feed }) {
  for (let more = true; more; ) {
    const { items } = await person.read('get_activity', { since: feed.at(-1)?.id, limit: 200 });
    feed.push(...items);
    more = items.length === 200;
  }
}

export async function followFeed(night, desk) {
  while (desk.finished < desk.tasks.length) {
    await catchUp(desk);
    await night.pause(4 * LOOK_MS);
  }
}

/** The button to click for each decision in a message: the first, or for every other question the second. */
function choicesIn(message, { asked }) {
  const byRef = new Map();
  for (const button of message.buttons.filter(({ action_id }) => action_id.startsWith('decide'))) {
    const ref = readValue(button.value).subject;
    const prefersLast = asked.get(ref)?.kind === 'question' && Number(ref.slice(2)) % 2 === 0;
    if (!byRef.has(ref) || prefersLast) byRef.set(ref, button);
  }
  return byRef;
}

/** Clicks until a decision's buttons are gone, as someone does whose click showed an error. */
export async function answerInSlack(night, desk) {
  const { slack, webs } = night.fleet;
  const { user, seen, asked } = desk;
  let clicks = 0;
  for (; ; await night.pause(2 * LOOK_MS)) {
    for (const message of user.messages) {
      for (const [ref, button] of choicesIn(message, desk)) {
        const entry = seen.getOrInsert(ref, { messages: new Set(), clickedAt: 0 });
        entry.messages.add(message);
        if (!asked.has(ref) || Date.now() < entry.clickedAt + CLICK_AGAIN_MS) continue;
        Object.assign(entry, { label: button.text.text, clickedAt: Date.now() });
        slack.serverUrl = webs[clicks++ % 2].url;
        user.click(message, button).catch(() => night.count('clicks that showed an error'));
      }
    }
  }
}
