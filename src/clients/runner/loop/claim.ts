// The runner's hold on one task.
import type { Result } from '../../../contract.ts';
import type { Workplace } from '../config/workplace.ts';
import { type Plan, wanted } from '../plan.ts';
import { isRefusal, type Server } from '../server.ts';

/** Short, so that the tasks of a runner that dies with its machine are soon ready again. */
const LEASE_MINUTES = 2;
const RENEW_SECONDS = 20;

export type Brief = Result<'claim_task'>['task'];
type Claimed = { task: Brief; claim_id: string; moved_from?: string };

/** The ways for a claim to end that are the agent's own doing, in words. */
export const OUTCOMES: Record<string, string | undefined> = {
  complete: 'is done',
  propose_completion: 'is in review',
  propose_plan: 'has a plan for you to review',
  ask: 'is parked on a question',
  decline: 'was declined',
  release: 'was given back unfinished',
};

export class Claim {
  readonly task: Brief;
  readonly key: string;
  /** Where the server has said that the task belongs. */
  readonly workplace: Workplace;
  /** The checkout in which the task was last worked, if that is another. */
  readonly movedFrom: string | undefined;
  /** The arguments that name it. */
  readonly named: { task: string; claim_id: string };
  private readonly server: Server;
  private outcome: string | undefined;
  private readonly dropped = new AbortController();

  private constructor(
    server: Server,
    workplace: Workplace,
    { task, claim_id, moved_from }: Claimed,
    key: string,
  ) {
    this.movedFrom = moved_from;
    this.server = server;
    this.workplace = workplace;
    this.task = task;
    this.key = key;
    this.named = { task: task.ref, claim_id };
  }

  /** Claims the first ready task of these workplaces, with a key for it. */
  static async next(plan: Plan, run: string, workplaces: Workplace[]): Promise<Claim | undefined> {
    const { server } = plan;
    const next = await server.write('next_task', {
      ...wanted(plan, workplaces),
      run,
      lease_minutes: LEASE_MINUTES,
      task_key: true,
    });
    if (!next.task) return undefined;
    const { task, claim_id } = next;
    const workplace = workplaces.find(({ known }) => known.name === next.repository) as Workplace;
    if (next.key) return new Claim(server, workplace, next, next.key);
    // The first reply was lost, and a repeat carries no secret.
    const again = await server
      .call('claim_task', { task: task.ref, claim_id, task_key: true })
      .catch((error) => {
        if (!isRefusal(error, 'conflict')) throw error;
      });
    return again?.key ? new Claim(server, workplace, next, again.key) : Claim.next(plan, run, workplaces);
  }

  /** Renews it now, and has its proof name `work`. Gives how it ended, or nothing if it is still held. */
  async check(work?: { branch: string; base: string }): Promise<string | undefined> {
    if (this.outcome) return this.outcome;
    const { held, outcome } = await this.server.call('keep_claim', { ...this.named, ...work });
    return held ? undefined : (outcome ?? 'lapse');
  }

  /** Renews it until it ends or is dropped, and gives how it ended. */
  async keep(): Promise<string | undefined> {
    // With the server away for a whole lease, the task may be someone else's by now.
    const lapse = setTimeout(() => this.dropped.abort('lapse'), LEASE_MINUTES * 60_000);
    try {
      for (;;) {
        const input = { ...this.named, wait_seconds: RENEW_SECONDS };
        const kept = await this.server.wait('keep_claim', input, this.dropped.signal);
        if (!kept) return this.dropped.signal.reason === 'lapse' ? 'lapse' : undefined;
        if (!kept.held) {
          this.outcome = kept.outcome ?? 'lapse';
          return this.outcome;
        }
        lapse.refresh();
      }
    } finally {
      clearTimeout(lapse);
    }
  }

  /** Gives the task back with a note. One that is blamed gets a strike, and waits for another run. */
  async giveBack(note: string, blamed: boolean): Promise<void> {
    this.drop();
    await this.server
      .write(blamed ? 'release_task' : 'interrupt_task', { ...this.named, note })
      .catch((error) => {
        // It is no longer ours to give, or the end of the run will give it.
        if (!isRefusal(error, 'conflict', 'not_found', 'agents_paused')) throw error;
      });
  }

  drop(): void {
    this.dropped.abort();
  }
}
