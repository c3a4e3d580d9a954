// Keeps the server told that this runner is alive, so that it can show when one is not.
import { hostname } from 'node:os';
import { clip } from '../../../core/text.ts';
import { type Plan, wanted } from '../plan.ts';

const CHECK_IN_MS = 30_000;

type State = 'waiting' | 'working' | 'paused' | 'failing';

export class Presence {
  /** The scheduled wake that it has yet to see through. */
  due: Date | undefined;
  private state: State | 'stopped' | 'retired' = 'waiting';
  private readonly plan: Plan;
  private readonly wakes: string;
  private readonly identity: { name: string; project: string | undefined };
  private timer: NodeJS.Timeout | undefined;
  private sending: Promise<unknown> | undefined;

  constructor(plan: Plan, wakes: string) {
    this.plan = plan;
    this.wakes = wakes;
    const only = plan.all ? undefined : plan.workplaces.all[0];
    const { project } = only?.known ?? {};
    // Runners in one folder differ in the tasks that they take.
    const takes = [project, ...(plan.labels ?? [])].filter(Boolean).join(', ');
    const where = only?.cwd ?? ' all repositories';
    this.identity = { name: clip(`${hostname()}:${where}${takes && ` (${takes})`}`, 500), project };
  }

  /** The first check-in. Gives the wake that was missed while no runner was here. */
  async arrive(): Promise<Date | undefined> {
    const { missed_at } = await this.checkIn();
    this.timer = setInterval(() => this.sending ?? this.show(), CHECK_IN_MS).unref();
    return missed_at === undefined ? undefined : new Date(missed_at);
  }

  /** Check-ins go in order. If one is refused, so is the runner's next real call, which says why. */
  show(state = this.state): Promise<unknown> {
    this.state = state;
    const sending = Promise.resolve(this.sending)
      .then(() => this.checkIn())
      .catch(() => {})
      .then(() => {
        if (this.sending === sending) this.sending = undefined;
      });
    this.sending = sending;
    return sending;
  }

  /** A runner that is `expected` back shows in health when it misses a night. */
  leave(expected: boolean): Promise<unknown> {
    clearInterval(this.timer);
    return this.show(expected ? 'stopped' : 'retired');
  }

  private checkIn() {
    const { plan } = this;
    return plan.server.call('check_in', {
      ...this.identity,
      ...wanted(plan, plan.workplaces.all),
      wakes: this.wakes,
      state: this.state === 'waiting' && plan.workplaces.unreadable.length > 0 ? 'failing' : this.state,
      due_at: this.due?.toISOString(),
    });
  }
}
