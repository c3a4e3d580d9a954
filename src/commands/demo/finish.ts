import type { Result } from '../../contract.ts';
import type { Call } from './callers.ts';
import type { Work } from './lines.ts';

/** A task that the agent holds, with its brief. */
export type Claim = Result<'claim_task'>;

/** What every call under a claim names. */
export const under = ({ task, claim_id }: Claim) => ({ task: task.ref, claim_id });

export const openSteps = ({ task }: Claim) =>
  task.steps?.filter(({ status }) => status !== 'done' && status !== 'cancelled') ?? [];

/** Ticks the steps and the criteria, then closes the task if the agent may, or hands it in for review. */
export async function finish(
  agent: Call,
  claim: Claim,
  { evidence, ...proof }: Work,
  pause = async () => {},
) {
  for (const { ref } of openSteps(claim)) {
    await pause();
    await agent('complete_task', { ...under(claim), task: ref });
  }
  for (const [index, words] of evidence.entries()) {
    await pause();
    await agent('check_criterion', { ...under(claim), criterion: index + 1, evidence: words });
  }
  await pause();
  const how = claim.task.agent_ok ? 'complete_task' : 'propose_completion';
  return (await agent(how, { ...under(claim), ...proof })).task.status;
}
