// What a run has spent, and what its agents may still spend.
import type { Result } from '../../../contract.ts';
import { CENT, LEAST_SHARE_USD } from '../../../core/dollars.ts';
import { type Reading, total } from '../agents/agent.ts';

type Remaining = Result<'check_night_budget'>['remaining'];

const rounded = (dollars: number) => Number(dollars.toFixed(4));

export class SpendTracker {
  private readonly readings: Reading[] = [];
  /** What each agent at work was told it may spend. */
  private readonly shares = new Map<Reading, number>();
  /** The run's totals at which a cap is reached, as far as the server last knew. */
  private ceiling = { cost_usd: Number.POSITIVE_INFINITY, tokens: Number.POSITIVE_INFINITY };

  /** The run's totals. An agent that died before it named its cost is counted at the others' price for a token. */
  totals(): { cost_usd?: number; tokens?: number } {
    const sum = (readings: Reading[], name: 'cost_usd' | 'tokens') =>
      total(...readings.map((one) => one[name]));
    const priced = this.readings.filter(({ cost_usd }) => cost_usd !== undefined);
    const unpriced = this.readings.filter((one) => one.cost_usd === undefined && !this.shares.has(one));
    const cost = sum(priced, 'cost_usd');
    const estimate = ((cost ?? 0) / (sum(priced, 'tokens') ?? 0)) * (sum(unpriced, 'tokens') ?? 0);
    const tokens = sum(this.readings, 'tokens');
    // The bounds are the server's, which would refuse a wild figure and so never learn of it.
    return {
      cost_usd:
        cost === undefined ? undefined : Math.min(1e9, Number((total(cost, estimate) ?? 0).toFixed(6))),
      tokens: tokens === undefined ? undefined : Math.min(1e14, Math.round(tokens)),
    };
  }

  /** Takes what the server says is left, after it was told of `reported`. */
  learn(remaining: Remaining, reported: ReturnType<SpendTracker['totals']> = {}): void {
    for (const name of ['cost_usd', 'tokens'] as const)
      this.ceiling[name] = (reported[name] ?? 0) + (remaining[name] ?? Number.POSITIVE_INFINITY);
  }

  get isEmpty(): boolean {
    const { cost_usd = 0, tokens = 0 } = this.totals();
    return cost_usd >= this.ceiling.cost_usd || tokens >= this.ceiling.tokens;
  }

  /** The run's cost, with all that its agents at work may yet spend. */
  get promised(): number {
    const unspent = [...this.shares].map(([{ cost_usd = 0 }, share]) => Math.max(0, share - cost_usd));
    return total(this.totals().cost_usd, ...unspent) ?? 0;
  }

  /** The dollars for the next agent, with `places` still to fill: nothing if there is no cap, and 0 if it must wait. */
  nextShare(places: number): number | undefined {
    if (this.ceiling.cost_usd === Number.POSITIVE_INFINITY) return undefined;
    const free = this.ceiling.cost_usd - this.promised;
    if (places === 0) return 0;
    if (free < CENT) return this.shares.size > 0 ? 0 : CENT;
    return rounded(free / Math.min(places, Math.max(1, Math.floor(free / LEAST_SHARE_USD))));
  }

  /** Begins one agent's account. */
  open(share = 0): Reading {
    const reading: Reading = { denied: [] };
    this.readings.push(reading);
    this.shares.set(reading, share);
    return reading;
  }

  /** What the agent did not spend is free again. */
  close(reading: Reading): void {
    this.shares.delete(reading);
  }
}
