// Keeps the server told of a run's spending, and learns from it when the budget is spent.
import type { Plan } from '../plan.ts';
import { rest } from '../waiting.ts';
import type { SpendTracker } from './spend-tracker.ts';

const REPORT_MS = 30_000;

/** The caps that stop work in hand. The others only stop new claims. */
const HARD_CAPS = ['max_minutes', 'max_cost_usd', 'max_tokens'];

interface Reported {
  plan: Plan;
  ref: string;
  spending: SpendTracker;
  halted: AbortSignal;
  halt(why: 'budget'): void;
  fail(error: unknown): void;
  /** Called before each report, which may have to wait for the server. */
  updateWatchdog(): void;
}

export class SpendReporter {
  private readonly run: Reported;
  private reports: Promise<void> = Promise.resolve();
  private waiting = 0;
  private minutesLeft = Number.POSITIVE_INFINITY;

  constructor(run: Reported) {
    this.run = run;
  }

  /** Called as an agent's figures rise. The server is asked at once if they seem to reach a cap. */
  notice(): void {
    if (this.waiting === 0 && !this.run.halted.aborted && this.run.spending.isEmpty) void this.report();
  }

  /** One at a time, so that an older answer never replaces a newer. */
  report(): Promise<void> {
    this.waiting++;
    this.run.updateWatchdog();
    this.reports = this.reports
      .then(() => this.send())
      .catch(this.run.fail)
      .finally(() => this.waiting--);
    return this.reports;
  }

  /** Each agent at work uses up minutes, so it reports sooner when they are about to run out. */
  async reportUntil(over: AbortSignal): Promise<void> {
    const { halted, plan } = this.run;
    while (!halted.aborted) {
      await rest(Math.min(REPORT_MS, Math.max(1000, (this.minutesLeft * 60_000) / plan.parallel)), over);
      if (over.aborted) return;
      await this.report();
    }
  }

  private async send(): Promise<void> {
    const { plan, ref, spending } = this.run;
    const totals = spending.totals();
    const { remaining, reason } = await plan.server.call('check_night_budget', { run: ref, ...totals });
    spending.learn(remaining, totals);
    this.minutesLeft = remaining.minutes ?? Number.POSITIVE_INFINITY;
    if (reason && HARD_CAPS.includes(reason)) this.run.halt('budget');
  }
}
