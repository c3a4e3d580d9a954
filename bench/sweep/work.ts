import { claimed } from '../clients.ts';
import { QUESTION } from '../latency.ts';
import { present } from '../present.ts';
import type { Random } from '../words.ts';
import { rank, word, words } from '../words.ts';
import type { Clients } from './clients.ts';

async function tasks({ agent, person, size }: Clients, random: Random) {
  const { task: added } = await person('add_task', {
    title: words(random, 6),
    description: words(random, 70),
  });
  const task = added.ref;
  await person('update_task', { task, depends_on: [size], add_labels: ['seen'] });
  await agent('get_task', { task: 1 + Math.floor(random() * size) });
  await agent('render_plan', { task });
  await person('delete_task', { task });
  await person('restore_task', { task });
  await agent('search', { query: words(random, 3) });
  await agent('list_tasks');
  const filters = {
    status: ['not_started'],
    project: 'Project 3',
    label: [word(3)],
    query: word(rank(random, 3000)),
    assignee: 'agent',
    ready: true,
    overdue: true,
    inbox: true,
    idle_days: 30,
    trash: true,
  };
  for (const [name, value] of Object.entries(filters))
    await agent('list_tasks', { [name]: value }, `list_tasks, by ${name}`);
  const status = ['not_started', 'in_progress', 'in_review'];
  await agent('list_tasks', { status, project: 'Project 3' }, 'list_tasks, open in a project');
  await person('list_tasks', { status, inbox: true, for_agents: false }, "list_tasks, a person's inbox");
  for (const name of ['list_my_tasks', 'list_projects', 'get_digest', 'get_health', 'whoami'] as const)
    await agent(name);
  await agent('get_activity', { latest: true });
  await agent('get_activity', { latest: true, actor: 'sweeper' }, 'get_activity, by actor');
  await agent('get_activity', { latest: true, calls: true }, 'get_activity, calls');
}

async function decisions({ agent, person }: Clients, random: Random, task: string) {
  const ask = async (more?: { task: string }) =>
    (await agent('ask_decision', { ...QUESTION, question: words(random, 10), ...more })).decision.ref;
  const decision = await ask({ task });
  await agent('get_decision', { decision });
  await agent('list_open_decisions');
  await person('list_decisions');
  await person('list_decisions', { status: 'answered' }, 'list_decisions, answered');
  await person('decide', { decision, choice: 'o1', remember: true });
  const { id } = present((await person('list_standing_answers')).items[0], 'item');
  await person('update_standing_answer', { id, answer: words(random, 5) });
  await person('delete_standing_answer', { id });
  await agent('withdraw_decision', { decision: await ask() });
  const plan = await agent('propose_plan', { task, plan: words(random, 200) });
  await person('decide_many', { decisions: [plan.decision.ref], choice: 'approve' });
}

async function night(clients: Clients, random: Random) {
  const { agent, person } = clients;
  const { run } = await agent('start_run');
  await agent('await_work');
  const task = claimed(await agent('next_task')).task.ref;
  await agent('comment_on_task', { task, body: words(random, 30) });
  await agent('check_criterion', { task, criterion: 1, met: true, evidence: words(random, 8) });
  await decisions(clients, random, task);
  await agent('claim_task', { task });
  await agent('release_task', { task, note: words(random, 20) });
  const { claim_id } = await agent('claim_task', { task });
  await agent('keep_claim', { task, claim_id });
  await agent('interrupt_task', { task, claim_id, note: words(random, 20) });
  await agent('complete_task', { task, summary: words(random, 30) });
  await agent('propose_completion', {
    task: claimed(await agent('next_task')).task.ref,
    summary: words(random, 30),
  });
  await agent('decline_task', {
    task: claimed(await agent('next_task')).task.ref,
    reason: words(random, 10),
  });
  await agent('reserve_cost', { run: run.ref, promised_usd: 0, share_usd: 1 });
  await agent('check_night_budget', { cost_usd: 0.1 });
  await agent('end_run');
  await person('list_runs');
  await person('get_run', { run: run.ref });
  await person('get_spending');
  await person('raise_budget', { max_tasks: 1000 });
  await person('undo', { run: run.ref });

  await agent('stop_run', { run: (await agent('start_run')).run.ref, reason: 'interrupted' });
  await agent('check_in', { name: 'bench', wakes: 'watch', state: 'stopped' });
  await person('forget_runner', { id: present((await person('list_runners')).items[0], 'runner').id });
}

export async function work(clients: Clients, random: Random) {
  await tasks(clients, random);
  await night(clients, random);
}
