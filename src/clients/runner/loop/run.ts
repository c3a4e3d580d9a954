// One run: it hands tasks to agents until none is ready, or something halts it.
import { hostname } from 'node:os';
import type { Result } from '../../../contract.ts';
import { clip } from '../../../core/text.ts';
import { oneLine, paragraphs } from '../../cli/text.ts';
import type { Workplace } from '../config/workplace.ts';
import { type Plan, type RunCaps, wanted } from '../plan.ts';
import { keepAwake } from '../process/keep-awake.ts';
import { startWatchdog } from '../process/watchdog.ts';
import { isRefusal } from '../server.ts';
import { onAbort, rest } from '../waiting.ts';
import { Attempt } from './attempt.ts';
import { Claim } from './claim.ts';
import type { Cause } from './recent-failures.ts';
import { HALTS, type Halt, RunState } from './run-state.ts';

const RESERVE_AGAIN_MS = 2000;

/** It has no report if the server had ended the run already, as it does while a laptop sleeps. */
export type Ending = Partial<Result<'stop_run'>> & {
  /** The workplaces whose agent or set-up fails, task after task. */
  failing: Workplace[];
};

class Run {
  private readonly state: RunState;
  private readonly plan: Plan;
  private readonly workplaces: Workplace[];
  private readonly failing: Workplace[] = [];
  private readonly active = new Map<string, { attempt: Attempt; done: Promise<void> }>();

  constructor(state: RunState) {
    this.state = state;
    this.plan = state.plan;
    this.workplaces = state.plan.workplaces.working;
  }

  async workQueue(): Promise<Ending> {
    const { state, failing } = this;
    await state.reporter.report();
    const over = new AbortController();
    const reporting = state.reporter.reportUntil(over.signal);
    await this.dispatch().catch(state.fail);
    await Promise.all(this.working());
    over.abort();
    await reporting;

    for (const workplace of this.workplaces) this.leaveIfFailing(workplace, true);
    if (failing.length > 0) state.halt('agents_failing');
    const faults = failing.map((workplace) => ({ ...workplace, ...state.failuresIn(workplace).last }));
    const summary = paragraphs(
      ...faults.map(({ cwd, note }) => (this.plan.all ? `In ${cwd}: ${note}` : note)),
      ...this.plan.workplaces.unreadable,
      ...[...state.remarks].map(oneLine),
    );
    // A run that only other workplaces' faults have halted has reached the end of this one's queue.
    const blamed = (workplace: Workplace) =>
      !failing.includes(workplace) && [undefined, 'agents_failing'].includes(state.halted.reason);
    for (const workplace of this.workplaces)
      await state.failuresIn(workplace).release(blamed(workplace)).catch(state.fail);
    const ending = await this.end(clip(summary, 20_000), faults[0]?.cause);
    state.watchdog.update({ stop: undefined });
    if (state.error && !this.plan.stopping.aborted) throw state.error;
    return { ...ending, failing };
  }

  private async end(summary: string, cause: Cause | undefined): Promise<Partial<Result<'stop_run'>>> {
    const { state } = this;
    const { server, say } = this.plan;
    const input = { run: state.ref, summary, ...state.spending.totals() };
    if (!state.halted.aborted || state.halted.reason === 'budget') {
      const ended = await server
        .write('end_run', { ...input, ...wanted(this.plan, this.workplaces) })
        .catch(state.fail);
      if (ended) return ended;
    }
    const halt: Halt = state.halted.reason;
    // After the budget, only a pause or an error can have kept the run from ending as usual.
    const late = state.error ? 'interrupted' : 'paused';
    const reason = halt === 'budget' || halt === 'abandoned' ? late : halt;
    return server.write('stop_run', { ...input, reason, cause }).catch((error) => {
      if (!isRefusal(error, 'conflict')) throw state.error ?? error;
      say(HALTS.abandoned);
      return {};
    });
  }

  private working = () => [...this.active.values()].map(({ done }) => done);
  private served = () => this.workplaces.filter((workplace) => !this.failing.includes(workplace));
  private wanted = () => ({ ...wanted(this.plan, this.served()), run: this.state.ref });

  /** The run goes on in the other workplaces, if it has any. */
  private leaveIfFailing(workplace: Workplace, queueEnded: boolean): void {
    if (this.failing.includes(workplace) || !this.state.failuresIn(workplace).showFailing(queueEnded)) return;
    this.failing.push(workplace);
    if (this.served().length === 0) this.state.halt('agents_failing');
  }

  private async dispatch(): Promise<void> {
    const { plan, state } = this;
    while (!state.halted.aborted) {
      // Read before the claim: an agent that ends meanwhile may make another task ready.
      const working = this.working();
      const places = plan.parallel - working.length;
      const share = await this.reserve(state.spending.nextShare(places));
      if (state.halted.aborted) return;
      const claim = places > 0 && share !== 0 && (await Claim.next(plan, state.ref, this.served()));
      if (claim) await this.begin(claim, share);
      else if (working.length > 0) {
        if (share) await this.reserve(0);
        await (places > 0 && share !== 0 ? this.untilWork(working) : Promise.race(working));
      } else if (share === 0 && (await plan.server.call('await_work', this.wanted())).ready) {
        state.remark("It waits while another runner's agents hold all the dollars that are left.");
        await rest(RESERVE_AGAIN_MS, state.halted);
      } else return;
    }
  }

  /** As much of a share as other runners leave free. What the run no longer needs is given back. */
  private async reserve(share_usd: number | undefined): Promise<number | undefined> {
    const { ref, spending } = this.state;
    if (share_usd === undefined || this.workplaces.every(({ agent }) => agent.costless)) return share_usd;
    const input = { run: ref, promised_usd: spending.promised, share_usd };
    return (await this.plan.server.call('reserve_cost', input)).share_usd;
  }

  /** Waits until an agent has ended, or another task is ready. */
  private async untilWork(working: Promise<void>[]): Promise<void> {
    const over = new AbortController();
    const ready = this.plan.server.wait('await_work', { ...this.wanted(), wait_seconds: 30 }, over.signal);
    await Promise.race([...working, ready]).finally(() => over.abort());
  }

  private async begin(claim: Claim, share: number | undefined): Promise<void> {
    const { state, plan } = this;
    const { ref, title, decisions, resume_note } = claim.task;
    // A quick answer can bring a task back before its last agent has left the worktree.
    const previous = this.active.get(ref);
    previous?.attempt.cutShort('finished');
    await previous?.done;
    plan.say(
      `${ref} ${decisions || resume_note ? 'resumes' : 'begins'}${plan.all ? ` in ${claim.workplace.cwd}` : ''}: ${title}`,
    );
    const attempt = new Attempt(state, claim, share);
    const done = attempt
      .carryOut()
      .catch((error) => {
        claim.drop();
        state.fail(error);
      })
      .then(() => {
        this.active.delete(ref);
        this.leaveIfFailing(claim.workplace, false);
      });
    this.active.set(ref, { attempt, done });
  }
}

/** Opens a run, works it and ends it. */
export async function workRun(plan: Plan, caps: RunCaps): Promise<Ending> {
  const label = `${plan.name} on ${hostname()}${plan.sandbox ? '' : ', with no sandbox'}`;
  const { run } = await plan.server.write('start_run', { label, ...caps });
  plan.say(`Began ${run.ref}.`);
  await using watchdog = startWatchdog();
  const state = new RunState(plan, run.ref, watchdog);
  if (!plan.sandbox) state.remark('This run has no sandbox.');
  using held = new DisposableStack();
  held.defer(keepAwake());
  held.defer(onAbort(plan.stopping, () => state.halt('interrupted')));
  return await new Run(state).workQueue();
}
