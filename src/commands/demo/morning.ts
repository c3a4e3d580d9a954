// The second run. It stays open, and takes whatever the visitor answers or gives to agents.
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../core/errors.ts';
import { clip } from '../../core/text.ts';
import type { Call } from './callers.ts';
import { type Claim, finish, openSteps, under } from './finish.ts';

/** Roughly how long a task takes: slow enough to watch. */
const TASK_MS = 4000;
/** How long the agent leaves it when it is told that it may not work. */
const RETRY_MS = 1000;

const NO_REAL_WORK = 'I am a script, and did no real work on this.';

interface Morning {
  agent: Call;
  say(line: string): void;
  signal: AbortSignal;
}

const quoted = (text: string) => clip(text, 2000).replace(/^/gm, '> ');

/** The answer that brought the task back, if one did. */
function lastAnswer({ task }: Claim) {
  const decision = task.decisions?.findLast(({ kind }) => kind !== 'proposal');
  if (!decision?.answer || decision.answer.choice === 'accept') return undefined;
  const { choice, label, note } = decision.answer;
  const words = [label, note].filter(Boolean).join(': ');
  return { ...decision, choice, words };
}

function planFor(claim: Claim) {
  const answer = lastAnswer(claim);
  if (answer?.choice === 'revise' && 'plan' in answer) {
    return {
      plan: `${clip(answer.plan, 20_000)}\n\n## After your note\n\n${quoted(answer.words)}\n\nA real agent would rework the plan here. ${NO_REAL_WORK}`,
      steps: answer.steps,
    };
  }
  return {
    plan: `A real agent would say here how it means to do this task. ${NO_REAL_WORK}`,
    steps: ['Read the code', 'Make the change', 'Test it'],
  };
}

async function work({ agent, say, signal }: Morning, claim: Claim): Promise<void> {
  const { ref, title, needs_plan, plan_approved_at, acceptance_criteria = [] } = claim.task;
  const beats = openSteps(claim).length + acceptance_criteria.length + 1;
  const pause = () => sleep(TASK_MS / beats, undefined, { signal });
  const answer = lastAnswer(claim);
  say(answer ? `${ref} resumed with your answer: ${answer.words}` : `${ref} started: ${title}`);
  if (answer) {
    const body = `Picking this up with your answer to ${answer.ref}:\n\n${quoted(answer.words)}`;
    await agent('comment_on_task', { ...under(claim), body });
  }

  if (answer?.choice === 'revise' || (needs_plan && !plan_approved_at)) {
    await sleep(TASK_MS / 2, undefined, { signal });
    await agent('propose_plan', { ...under(claim), ...planFor(claim) });
    return say(`${ref} has a new plan for you`);
  }
  const followed = answer ? `Followed your answer to ${answer.ref}:\n\n${quoted(answer.words)}\n\n` : '';
  const evidence = acceptance_criteria.map(() => 'Ticked by the script, not checked');
  const status = await finish(agent, claim, { summary: followed + NO_REAL_WORK, evidence }, pause);
  say(status === 'done' ? `${ref} is done` : `${ref} waits for your review`);
}

/** The visitor may change a task, or take it over, while the agent is at it. */
async function workOrLetGo(morning: Morning, claim: Claim): Promise<void> {
  try {
    await work(morning, claim);
  } catch (error) {
    if (morning.signal.aborted) return;
    const note = (error as Error).message;
    morning.say(`${claim.task.ref} left unfinished: ${note}`);
    // Refused in its turn when the claim has already ended.
    await morning.agent('release_task', { ...under(claim), note }).catch(() => {});
  }
}

/** Claims the next task, or says what keeps the agent from claiming any. */
async function nextClaim(agent: Call): Promise<{ claim?: Claim; hindrance?: string }> {
  try {
    const next = await agent('next_task', { wait_seconds: 50 });
    if (next.task) return { claim: next };
    return next.reason === 'empty' ? {} : { hindrance: `The night budget is spent (${next.cap}).` };
  } catch (error) {
    if (error instanceof Refusal) return { hindrance: error.message };
    throw error;
  }
}

/** Ends only by rejecting: when `signal` aborts, or when the agent's key no longer works. */
export async function workMorning(morning: Morning): Promise<never> {
  for (let said: string | undefined; ; ) {
    const { claim, hindrance } = await nextClaim(morning.agent);
    // Not awaited, so that an answer is picked up at once however many came before it.
    if (claim) void workOrLetGo(morning, claim);
    if (hindrance && hindrance !== said) morning.say(hindrance);
    if (hindrance) await sleep(RETRY_MS, undefined, { signal: morning.signal });
    said = hindrance;
  }
}
