// One run: it hands tasks to agents until none is ready, or something halts it.
import { setMaxListeners } from 'node:events';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import type { Result } from '../../../contract.ts';
import { clip } from '../../../core/text.ts';
import { THIS_PROGRAM } from '../../../platform/package.ts';
import { shellWord } from '../../../platform/shell.ts';
import { lines, oneLine, paragraphs } from '../../cli/text.ts';
import { earlierTasks } from '../git/dependencies.ts';
import type { Plan, RunCaps } from '../plan.ts';
import { cleanEnvironment } from '../process/environment.ts';
import { keepAwake } from '../process/keep-awake.ts';
import { startWatchdog, type Watchdog } from '../process/watchdog.ts';
import { isRefusal } from '../server.ts';
import { onAbort, rest } from '../waiting.ts';
import { Attempt } from './attempt.ts';
import { Claim } from './claim.ts';
import { RecentFailures } from './recent-failures.ts';
import { SpendReporter } from './spend-reporter.ts';
import { SpendTracker } from './spend-tracker.ts';

const HALTS = {
  budget: 'The budget was spent.',
  paused: 'Agents were paused.',
  agents_failing: 'The agent failed at once, task after task.',
  interrupted: 'The runner was stopped.',
  abandoned: 'The server ended the run, having heard nothing of it for two hours.',
};

const RESERVE_AGAIN_MS = 2000;

type Halt = keyof typeof HALTS;

/** It has no report if the server had ended the run already, as it does while a laptop sleeps. */
export type Ending = Partial<Result<'stop_run'>>;

/** A private folder for one run, with a `nightdesk` in it that is this very one. */
function makeScratch(): string {
  const scratch = mkdtempSync(join(tmpdir(), 'nightdesk-run-'));
  const program = THIS_PROGRAM.map(shellWord).join(' ');
  writeFileSync(join(scratch, 'nightdesk'), `#!/bin/sh\nexec ${program} "$@"\n`, { mode: 0o700 });
  return scratch;
}

export class Shift {
  readonly plan: Plan;
  readonly spending = new SpendTracker();
  readonly reporter: SpendReporter = new SpendReporter(this);
  readonly failures = new RecentFailures();
  readonly scratch = makeScratch();
  readonly env = { ...cleanEnvironment(), PATH: `${this.scratch}${delimiter}${process.env.PATH}` };
  readonly watchdog: Watchdog;
  readonly run: string;
  private readonly halting = new AbortController();
  readonly halted = this.halting.signal;
  private readonly active = new Map<string, { attempt: Attempt; done: Promise<void> }>();
  private readonly remarks: string[] = [];
  private error: unknown;

  private constructor(plan: Plan, run: string) {
    this.plan = plan;
    this.run = run;
    const { url, key } = plan.server;
    this.watchdog = startWatchdog({ url, key, scratch: this.scratch, trees: [] });
    setMaxListeners(0, this.halted);
  }

  /** Opens a run, works it and ends it. */
  static async work(plan: Plan, caps: RunCaps): Promise<Ending> {
    await plan.repository?.tidy();
    const { run } = await plan.server.write('start_run', { label: `${plan.name} on ${hostname()}`, ...caps });
    plan.say(`Began ${run.ref}.`);
    const shift = new Shift(plan, run.ref);
    const [letSleep, unlisten] = [keepAwake(), onAbort(plan.stopping, () => shift.halt('interrupted'))];
    try {
      return await shift.workQueue();
    } finally {
      unlisten();
      letSleep();
      await shift.watchdog.dismiss();
    }
  }

  get whyHalted(): string {
    return HALTS[this.halted.reason as Halt];
  }

  /** Halts the run for an error. The runner ends with it, unless it is the pause or the run's own end. */
  fail = (error: unknown): void => {
    if (isRefusal(error, 'agents_paused')) this.halt('paused');
    else if (isRefusal(error, 'conflict')) this.halt('abandoned');
    else {
      this.error ??= error;
      this.halt('interrupted');
    }
  };

  /** Says something now, and again in the run's report. */
  remark(line: string): void {
    this.plan.say(line);
    this.remarks.push(line);
  }

  halt(why: Halt): void {
    this.halting.abort(why);
  }

  /** How the watchdog ends the run if the runner is killed. */
  updateWatchdog(): void {
    const summary = 'The runner was killed.';
    this.watchdog.update({
      stop: { run: this.run, reason: 'interrupted', summary, ...this.spending.totals() },
    });
  }

  private async workQueue(): Promise<Ending> {
    await this.reporter.report();
    const over = new AbortController();
    const minding = this.reporter.reportUntil(over.signal);
    await this.dispatch().catch(this.fail);
    await Promise.all(this.working());
    over.abort();
    await minding;

    if (this.failures.showFailing(true)) this.halt('agents_failing');
    const summary = clip(
      paragraphs(
        this.halted.reason === 'agents_failing' && this.failures.lastNote,
        lines(...this.remarks.map((remark) => `- ${oneLine(remark)}`)),
      ),
      20_000,
    );
    await this.failures.release(!this.halted.aborted).catch(this.fail);
    const ending = await this.end({ run: this.run, summary, ...this.spending.totals() });
    this.watchdog.update({ stop: undefined });
    if (this.error && !this.plan.stopping.aborted) throw this.error;
    return ending;
  }

  private async end(input: { run: string; summary: string }): Promise<Ending> {
    const { server } = this.plan;
    if (!this.halted.aborted || this.halted.reason === 'budget') {
      const ended = await server.write('end_run', input).catch(this.fail);
      if (ended) return ended;
    }
    const halt: Halt = this.halted.reason;
    // After the budget, only a pause or an error can have kept the run from ending as usual.
    const late = this.error ? 'interrupted' : 'paused';
    const reason = halt === 'budget' || halt === 'abandoned' ? late : halt;
    return server.write('stop_run', { ...input, reason }).catch((error) => {
      if (!isRefusal(error, 'conflict')) throw this.error ?? error;
      this.plan.say(HALTS.abandoned);
      return {};
    });
  }

  private working = () => [...this.active.values()].map(({ done }) => done);

  private async dispatch(): Promise<void> {
    const { plan, run } = this;
    while (!this.halted.aborted) {
      // Read before the claim: an agent that ends meanwhile may make another task ready.
      const working = this.working();
      const places = plan.parallel - working.length;
      const share = await this.reserve(this.spending.nextShare(places));
      const claim = places > 0 && share !== 0 && (await Claim.next(plan, run));
      if (claim) await this.begin(claim, share);
      else if (working.length > 0) {
        if (share) await this.reserve(0);
        await (places > 0 && share !== 0 ? this.untilWork(working) : Promise.race(working));
      } else if (share === 0 && (await plan.server.call('await_work', { ...plan.wanted, run })).ready) {
        // Another runner's agents hold all the dollars that are left.
        await rest(RESERVE_AGAIN_MS, this.halted);
      } else return;
    }
  }

  /** As much of a share as other runners leave free. What the run no longer needs is given back. */
  private async reserve(share_usd: number | undefined): Promise<number | undefined> {
    const { plan, run, spending } = this;
    if (share_usd === undefined || plan.agent.costless) return share_usd;
    return (await plan.server.call('reserve_cost', { run, promised_usd: spending.promised, share_usd }))
      .share_usd;
  }

  /** Waits until an agent has ended, or another task is ready. */
  private async untilWork(working: Promise<void>[]): Promise<void> {
    const { plan, run } = this;
    const over = new AbortController();
    const ready = plan.server.wait('await_work', { ...plan.wanted, run, wait_seconds: 30 }, over.signal);
    await Promise.race([...working, ready]).finally(() => over.abort());
  }

  private async begin(claim: Claim, share: number | undefined): Promise<void> {
    const { ref, title } = claim.task;
    // A quick answer can bring a task back before its last agent has left the worktree.
    const previous = this.active.get(ref);
    previous?.attempt.cutShort('finished');
    await previous?.done;
    this.plan.say(
      `${ref} ${claim.task.decisions || claim.task.resume_note ? 'resumes' : 'begins'}: ${title}`,
    );
    const attempt = new Attempt(this, claim, share);
    const done = attempt
      .run(earlierTasks(claim.task).flatMap((earlier) => this.active.get(earlier)?.done ?? []))
      .catch((error) => {
        claim.drop();
        this.fail(error);
      })
      .then(() => {
        this.active.delete(ref);
        if (this.failures.showFailing()) this.halt('agents_failing');
      });
    this.active.set(ref, { attempt, done });
  }
}
