// A small workspace, made through the ways in, that leaves a row in every table.
import { onTestFinished } from 'vitest';
import { newApp } from '../adapters/oauth/app.ts';
import { PASSWORD, signedIn } from '../features/people/browser.ts';
import { event, ics } from '../features/planner/calendars/files.ts';
import { restClient } from '../support/client.ts';
import { collectMessages } from '../support/feed.ts';
import { startServer } from '../support/server.ts';
import { startSlack } from '../support/slack.ts';
import { startWithSlack } from '../support/slack-server.ts';
import { ask } from '../support/work.ts';

const FOR_EVER = { expires: 'never' };

/** T-1 is done, T-2 is parked on D-3 and holds up T-3, T-4 is ready, and T-5 is Bob's own. */
async function work(ada, agent) {
  await ada.add_area({ title: 'Work' });
  await ada.add_goal({ title: 'Launch', area: 'Work', assignees: ['me'], target_date: '2031-01-01' });
  await ada.add_project({ title: 'Shop', goal: 'Launch' });
  await ada.queue('Cache the prices 🙂', {
    project: 'Shop',
    description: "Tabs\tand 'quotes', a \\ and\n\n日本語",
    acceptance_criteria: ['It is fast'],
    labels: ['speed'],
    due: '2031-03-04 17:00',
    idempotency_key: 'first',
  });
  await ada.queue('Move the sessions', { project: 'Shop', priority: 'high' });
  await ada.queue('Drop the old store', { depends_on: ['T-2'] });
  await ada.queue('Mend the footer');
  await (await ada.member('bob')).add_task({ title: 'Private' });

  await agent.start_run();
  await ada.decide({ decision: await ask(agent, 'T-1'), choice: 'o2', remember: true });
  await agent.check_criterion({ task: 'T-1', criterion: 1, evidence: '2 ms' });
  await agent.comment_on_task({ task: 'T-1', body: 'The giraffe page gains most.' });
  await agent.propose_completion({
    task: 'T-1',
    summary: 'Done.',
    checks: [{ name: 'tests', passed: true }],
  });
  await ada.decide({ decision: 'D-2', choice: 'accept' });
  await ask(agent, 'T-2', { question: 'Where should sessions live?' });
  await agent.end_run({ cost_usd: 1.25, summary: 'One done, one parked.' });
}

async function day(ada) {
  const { task } = await ada.add_task({ title: 'Write the report', date: 'yesterday' });
  await ada.schedule_task({ task: task.ref, start: '2031-03-05 09:00', duration_minutes: 90 });
  await ada.add_task({ title: 'Water the plants', date: '2031-03-05', repeat: 'weekly' });
  await ada.add_routine({ title: 'Lunch', days: 'weekdays', start: '12:00', end: '13:00' });
  await ada.add_frame({ title: 'Deep work', start: '09:00', end: '12:00', tag_affinity: ['speed'] });
  await ada.add_ritual({ label: 'Walk' });
  await ada.check_ritual({ ritual: 'Walk', done: true });
  await ada.add_note({ text: 'Ask Bob about the invoice' });
  const meeting = event('UID:1', 'SUMMARY:Review', 'DTSTART:20310305T140000Z', 'DTEND:20310305T150000Z');
  await ada.add_calendar({ name: 'Work', ics: ics(meeting) });
}

async function waysIn(server, ada) {
  const tab = await signedIn(server, ada, PASSWORD);
  await tab.auth['sign-in']({ email: 'ada@example.com', password: 'not the password' });
  await (await newApp(server.url, ada)).connect();
  await ada.signInLink();
  await ada.invite_person({ email: 'cy@example.com' });
  await ada.create_slack_code();
  return (await tab.api.create_key({ name: 'Scripts', person: true, ...FOR_EVER })).key;
}

/** With no worker running, so that messages stay unsent. */
async function looseEnds(server, person, agent) {
  await person.create_webhook({ url: 'https://example.com/hook', name: 'ci' });
  const { task } = await person.add_task({ title: 'Gone', source: 'mail:1' });
  await person.delete_task({ task: task.ref });
  await server.sql(`update tasks set deleted_at = deleted_at - interval '31 days'`);
  await person.update_task({ task: 'T-4', priority: 'low' });
  await collectMessages(server);
  await person.add_task({ title: 'Held', assignee: 'agent' });
  await agent.claim_task({ task: 'T-9', task_key: true });
  await agent.check_in({ name: 'laptop ~/shop', wakes: 'once', state: 'working' });
  await server.sweep();
  await server.app.calls.flush();
}

/** Gives the server, which has no worker, and the keys of its owner and of their agent. */
export async function filledServer() {
  const slack = await startSlack();
  const first = await startWithSlack(slack);
  const { owner, user } = await first.desk({ user: slack.user('ada@example.com'), timezone: 'Europe/Paris' });
  const person = await waysIn(first, owner);
  const { key: agent } = await restClient(first.url, person).create_key({ name: 'claude', ...FOR_EVER });
  await work(owner, restClient(first.url, agent));
  await day(owner);
  await user.message('Where should sessions live?');
  await first.idle();
  await first.stop();

  const server = await startServer({ env: { ...slack.env, DATABASE_URL: first.databaseUrl } });
  onTestFinished(() => server.stop().then(slack.stop));
  await looseEnds(server, restClient(server.url, person), restClient(server.url, agent));
  return { server, keys: { person, agent } };
}
