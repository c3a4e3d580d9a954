// The first run, played at full speed so that the visitor arrives in the morning.
import type { SampleKey } from './backlog.ts';
import type { Call } from './callers.ts';
import { type Claim, finish, under } from './finish.ts';
import { NIGHT, NIGHT_REPORT, PROPOSALS, type Turn } from './lines.ts';

/** Returns the ref of the question or plan that the turn leaves open, if it does. */
async function play(agent: Call, claim: Claim, turn: Turn): Promise<string | undefined> {
  const held = under(claim);
  if (turn.comment) await agent('comment_on_task', { ...held, body: turn.comment });
  if ('ask' in turn) return (await agent('ask_decision', { ...held, ...turn.ask })).decision.ref;
  if ('plan' in turn) return (await agent('propose_plan', { ...held, ...turn.plan })).decision.ref;
  if ('decline' in turn) await agent('decline_task', { ...held, reason: turn.decline });
  else await finish(agent, claim, turn.finish);
}

export async function playNight(agent: Call, owner: Call, samples: Map<string, SampleKey>) {
  const turns = new Map([...samples].map(([ref, key]) => [ref, NIGHT[key]?.values()]));
  await agent('start_run', { label: 'Last night' });
  for (let claim = await agent('next_task'); claim.task; claim = await agent('next_task')) {
    const turn = turns.get(claim.task.ref)?.next().value;
    if (!turn) throw new Error(`The script has no lines for ${claim.task.ref}.`);
    const decision = await play(agent, claim, turn);
    if (turn.reply) await owner('decide', { decision, ...turn.reply });
  }
  for (const proposal of PROPOSALS)
    await agent('add_task', { ...proposal, assignee: 'agent', propose: true });
  return (await agent('end_run', NIGHT_REPORT)).report;
}
