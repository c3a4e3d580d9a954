// Says what became of an attempt, and gives back a task that has no outcome.
import { clip } from '../../../core/text.ts';
import { joined, paragraphs } from '../../cli/text.ts';
import type { Reading } from '../agents/agent.ts';
import type { Worktree } from '../git/worktree.ts';
import type { Launcher } from '../process/launcher.ts';
import type { Exit } from '../process/program.ts';
import { type Claim, OUTCOMES } from './claim.ts';
import type { Cause } from './recent-failures.ts';
import type { RunState } from './run-state.ts';

export const OUT_OF_TIME = 'time';

/** How the work went. A `fault` kept the agent from starting. */
export interface Work {
  exit?: Exit;
  quick?: boolean;
  fault?: string;
  cause?: Cause;
}

interface Ended extends Work {
  claim: Claim;
  reading: Reading;
  /** The dollars that it was given. */
  share: number | undefined;
  /** By `performance.now()`. */
  began: number;
  /** Why it was cut short, if it was. */
  stopped: string | undefined;
  worktree: Worktree | undefined;
  launcher: Launcher | undefined;
}

/** Why the task is not to blame, if it is not. */
function excuseFor(run: RunState, { stopped, began, share, reading }: Ended): string | undefined {
  if (run.halted.aborted) return run.whyHalted;
  if (stopped || run.plan.server.lastAway > began) return 'The server was out of reach.';
  if (share !== undefined && (reading.cost_usd ?? 0) >= share)
    return 'The agent spent its share of the budget.';
  return undefined;
}

export async function judge(run: RunState, ended: Ended): Promise<void> {
  const { claim, reading, worktree, launcher, exit, fault, cause = 'agent' } = ended;
  const { plan } = run;
  const failures = run.failuresIn(claim.workplace);
  const tell = (what: string) => plan.say(`${claim.task.ref} ${what}`);
  const outcome = await claim.check();
  if (outcome) {
    claim.drop();
    if (exit && OUTCOMES[outcome]) await failures.clearAgent();
    const lost =
      outcome === 'lapse' ? 'lost its claim while the server was away' : 'was taken back by a person';
    const cost = reading.cost_usd !== undefined && `$${reading.cost_usd.toFixed(2)}`;
    const details = joined(', ', [worktree?.branch, cost]);
    return tell(`${OUTCOMES[outcome] ?? lost}${details && ` (${details})`}.`);
  }

  const last = reading.said ? paragraphs(clip(String(reading.said), 4000), exit?.errors) : exit?.output;
  const noteOf = (why: string) => {
    tell(`has no outcome. ${why}`);
    const note = paragraphs(why, last && `The last output:\n${last}`);
    return clip(launcher?.withoutSecrets(note) ?? note, 10_000);
  };
  if (ended.stopped === OUT_OF_TIME) {
    await failures.release(true);
    return claim.giveBack(noteOf(`The agent was stopped at the limit of ${plan.taskMinutes} minutes.`), true);
  }
  const excuse = excuseFor(run, ended);
  if (excuse) return claim.giveBack(noteOf(excuse), false);
  const note = noteOf(fault ?? `The agent ${exit?.how}.`);
  if (fault) return failures.add({ claim, note, how: 'unready', cause });
  if (reading.unable) failures.noteUnable(note);
  else if (ended.quick) return failures.add({ claim, note, how: exit?.ok ? 'quit' : 'failed', cause });
  await claim.giveBack(note, !reading.unable);
}
