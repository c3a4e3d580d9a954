// One of everything that a person can keep private, and a valid call of every operation that names it.
// What is Ada's alone says SECRET. What her whole workspace may see says INTERNAL.

import { collectMessages } from '../../../support/feed.ts';
import { ask, QUESTION } from '../../../support/work.ts';
import { event, ics } from '../../planner/calendars/files.ts';

const CALENDAR = ics(
  event('UID:1', 'SUMMARY:SECRET', 'DTSTART:20200101T150000Z', 'DURATION:PT1H', 'RRULE:FREQ=DAILY'),
);

/** T-1 is parked on D-2, T-2 is done, T-3 is in a project and waited for T-2, T-4 is held, and T-5 is in the trash. */
async function addWork(ada, claude) {
  await ada.add_area({ title: 'INTERNAL area' });
  await ada.add_goal({ title: 'INTERNAL goal', area: 'INTERNAL area' });
  await ada.add_project({ title: 'Shop', description: 'INTERNAL' });
  await ada.queue('SECRET task', {
    description: 'SECRET',
    labels: ['SECRET'],
    acceptance_criteria: ['SECRET'],
    due: '2020-01-01',
  });
  await ada.queue('SECRET done', { agent_ok: true, acceptance_criteria: ['SECRET'] });
  await ada.queue('INTERNAL work', { project: 'Shop', depends_on: ['T-2'], acceptance_criteria: ['Fast'] });
  await ada.queue('SECRET held', { acceptance_criteria: ['SECRET'] });
  await ada.delete_task({ task: await ada.queue('SECRET deleted') });
  await claude.start_run({ label: 'SECRET' });
  await claude.check_in({ name: 'SECRET', wakes: 'watch', state: 'working' });
  await claude.comment_on_task({ task: 'T-1', body: 'SECRET' });
  await ada.decide({
    decision: await ask(claude, 'T-1', { question: `SECRET ${QUESTION.question}` }),
    note: 'SECRET',
    remember: true,
  });
  await ask(claude, 'T-1', { question: 'SECRET?' });
  await ask(claude, undefined, { question: 'SECRET aside?' });
  await claude.claim_task({ task: 'T-2' });
  await claude.check_criterion({ task: 'T-2', criterion: 1, evidence: 'SECRET' });
  await claude.complete_task({ task: 'T-2', summary: 'SECRET' });
  await ada.schedule_task({ task: 'T-1', start: '15:00' });
  return (await claude.claim_task({ task: 'T-4' })).claim_id;
}

/** Returns the ids of all that has no ref. */
export async function addPrivateWork(server, ada, claude) {
  const webhook = (await ada.create_webhook({ url: 'https://example.com/SECRET', name: 'SECRET' })).id;
  const claim = await addWork(ada, claude);
  await collectMessages(server);
  await ada.set_daily_note({ text: 'SECRET' });
  const firstOf = async (list) => (await list).items[0].id;
  return {
    claim,
    webhook,
    delivery: await firstOf(ada.list_webhook_deliveries({ webhook })),
    answer: await firstOf(ada.list_standing_answers()),
    runner: await firstOf(ada.list_runners()),
    change: await firstOf(ada.get_activity({ task: 'T-1' })),
    note: (await ada.add_note({ text: 'SECRET' })).note.id,
    ritual: (await ada.add_ritual({ label: 'SECRET' })).ritual.id,
    routine: (await ada.add_routine({ title: 'SECRET', start: '09:00' })).routine.id,
    frame: (await ada.add_frame({ title: 'SECRET', start: '09:00', end: '23:00' })).frame.id,
    calendar: (await ada.add_calendar({ name: 'SECRET', ics: CALENDAR })).calendar.id,
    key: (await ada.create_key({ name: 'INTERNAL agent' })).id,
    invitation: (await ada.invite_person({ email: 'internal@example.com' })).invitation.id,
  };
}

/** For each required argument, a value that names nothing private. */
const PLAIN = {
  ...QUESTION,
  ...Object.fromEntries(
    ['title', 'name', 'label', 'body', 'plan', 'summary', 'reason', 'note', 'text'].map((name) => [
      name,
      'x',
    ]),
  ),
  task: 'T-3',
  tasks: ['T-3'],
  claim_id: crypto.randomUUID(),
  criterion: 1,
  query: 'secret',
  done: true,
  promised_usd: 0,
  share_usd: 1,
  ids: ['x'],
  project: 'Shop',
  goal: 'INTERNAL goal',
  area: 'INTERNAL area',
  person: 'cy@example.com',
  role: 'member',
  email: 'new@example.com',
  password: 'correct horse battery',
  url: 'https://example.com/hook',
  wakes: 'once',
  state: 'working',
  tool: 'add_task',
  rule: 'ask',
};

/** What an operation needs beyond its required arguments. */
const needs = (ids) => ({
  revoke_invitation: { id: ids.invitation },
  ask_decision: { options: QUESTION.options },
  update_task: { title: 'x' },
  decide: { choice: 'o1' },
  decide_many: { choice: 'o1' },
  update_standing_answer: { answer: 'x' },
  raise_budget: { max_tasks: 100 },
  stop_run: { reason: 'interrupted' },
  plan_day: { tasks: ['x'] },
  schedule_task: { date: 'tomorrow' },
  add_routine: { start: '09:00' },
  update_routine: { title: 'x' },
  add_frame: { start: '09:00', end: '10:00' },
  update_frame: { title: 'x' },
  set_daily_note: { text: 'x' },
  add_calendar: { ics: ics() },
  update_calendar: { name: 'x' },
  update_goal: { title: 'x' },
  update_project: { title: 'x' },
  update_area: { title: 'x' },
  update_settings: { name: 'x' },
  import_tasks: { files: [{ path: 'tasks.md', text: '- [ ] x' }] },
});

/** Arguments that widen a list, or bring another part of it. */
const WIDER = [
  { task: 'T-3' },
  { everyone: true },
  { calls: true },
  { trash: true },
  { all: true },
  { archived: true },
  { format: 'backlog_md' },
];

/** The ways in which an operation can name something private. */
function privateAims({ name }, ids) {
  const id = {
    update_standing_answer: ids.answer,
    delete_standing_answer: ids.answer,
    forget_runner: ids.runner,
    delete_webhook: ids.webhook,
    resend_webhook_delivery: ids.delivery,
    revoke_key: ids.key,
    regenerate_key: ids.key,
    restore_key: ids.key,
  }[name];
  return [
    ...['T-1', 'T-2', 'T-4', 'T-5'].map((task) => ({ task })),
    { task: 'T-4', claim_id: ids.claim },
    { tasks: ['T-1', 'T-2'] },
    { decision: 'D-2' },
    { decision: 'D-3' },
    { decisions: ['D-2'] },
    { run: 'R-1' },
    { parent: 'T-1' },
    { depends_on: ['T-1'] },
    { change: ids.change },
    ...(id ? [{ id }] : []),
    ...['ritual', 'routine', 'frame', 'calendar', 'webhook', 'key'].map((kind) => ({ [kind]: ids[kind] })),
    ...(name === 'delete_note' ? [{ note: ids.note }] : []),
  ];
}

/** Valid calls of an operation, as `{input, isPrivate}`. A required argument that has no value here fails the test. */
export function callsOf(operation, ids) {
  const { required = [] } = operation.jsonSchema;
  const takes = (aim) => Object.keys(aim).every((name) => name in operation.input);
  const base = {
    ...Object.fromEntries(required.map((name) => [name, PLAIN[name]])),
    ...needs(ids)[operation.name],
  };
  const aims = privateAims(operation, ids).filter(takes);
  const onlyPrivate =
    ['undo', 'delete_note'].includes(operation.name) || Object.values(base).includes(undefined);
  const plain = onlyPrivate && aims.length > 0 ? [] : [{}, ...WIDER.filter(takes)];
  return [
    ...plain.map((aim) => ({ input: { ...base, ...aim }, isPrivate: false })),
    ...aims.map((aim) => ({ input: { ...base, ...aim }, isPrivate: true })),
  ];
}
