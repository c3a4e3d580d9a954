// What the attempts of one run share: its spending, its remarks, its bases, and whether it has been halted.
import { setMaxListeners } from 'node:events';
import type { Workplace } from '../config/workplace.ts';
import { Base, type BaseCommit } from '../git/base.ts';
import type { Repository } from '../git/repository.ts';
import type { Plan } from '../plan.ts';
import type { Watchdog } from '../process/watchdog.ts';
import { isRefusal } from '../server.ts';
import { RecentFailures } from './recent-failures.ts';
import { SpendReporter } from './spend-reporter.ts';
import { SpendTracker } from './spend-tracker.ts';

export const HALTS = {
  budget: 'The budget was spent.',
  paused: 'Agents were paused.',
  agents_failing: 'The agent failed at once, task after task.',
  interrupted: 'The runner was stopped.',
  abandoned: 'The server ended the run, having heard nothing of it for two hours.',
};

export type Halt = keyof typeof HALTS;

export class RunState {
  readonly plan: Plan;
  readonly ref: string;
  readonly watchdog: Watchdog;
  readonly spending = new SpendTracker();
  readonly reporter: SpendReporter = new SpendReporter(this);
  /** For its report. */
  readonly remarks = new Set<string>();
  /** What has halted it, unless that was the pause or the run's own end. */
  error: unknown;
  private readonly halting = new AbortController();
  readonly halted = this.halting.signal;
  private readonly failures = new Map<Workplace, RecentFailures>();
  private readonly bases = new Map<Workplace, Promise<Base>>();

  constructor(plan: Plan, ref: string, watchdog: Watchdog) {
    this.plan = plan;
    this.ref = ref;
    this.watchdog = watchdog;
    setMaxListeners(0, this.halted);
  }

  get whyHalted(): string {
    return HALTS[this.halted.reason as Halt];
  }

  halt(why: Halt): void {
    this.halting.abort(why);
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

  /** Says something now, and again in the run's report. It is said once. */
  remark(line: string): void {
    if (!this.remarks.has(line)) this.plan.say(line);
    this.remarks.add(line);
  }

  failuresIn = (workplace: Workplace) =>
    this.failures.getOrInsertComputed(workplace, () => new RecentFailures());

  /** The base as it is now. Its upstream is fetched once in a run, for the first task that needs it. */
  async baseOf(workplace: Workplace): Promise<BaseCommit> {
    const { git } = workplace.repository as Repository;
    const base = await this.bases.getOrInsertComputed(workplace, async () => {
      const named = await Base.named(git, workplace.settings.base);
      await named.fetch();
      return named;
    });
    const current = await base.current();
    const where = this.plan.all ? ` in ${workplace.cwd}` : '';
    this.remark(
      `The base${where} is ${current.name}, at ${current.commit.slice(0, 7)}. ${current.warning ?? ''}`.trim(),
    );
    return current;
  }

  /** How the watchdog ends the run if the runner is killed. */
  updateWatchdog(): void {
    const { url, key } = this.plan.server;
    const input = {
      run: this.ref,
      reason: 'interrupted',
      summary: 'The runner was killed.',
      ...this.spending.totals(),
    };
    this.watchdog.update({ stop: { url, key, input } });
  }
}
