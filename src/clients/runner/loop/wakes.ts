// When the runner works: once, on a schedule, or whenever a task is ready.
import type { Result } from '../../../contract.ts';
import { Refusal } from '../../../core/errors.ts';
import { CAP_NAMES, count } from '../../../core/words.ts';
import { localTime } from '../../cli/text.ts';
import { type Plan, type RunCaps, wanted } from '../plan.ts';
import { rest } from '../waiting.ts';
import type { Presence } from './presence.ts';
import { type Ending, workRun } from './run.ts';
import type { Schedule } from './schedule.ts';
import { sweep } from './sweep.ts';

const WAIT_SECONDS = 30;
/** How long a watching runner leaves a failing agent alone, unless the person answers sooner. */
const RETRY_MS = 60 * 60_000;

type Outlook = Omit<Result<'await_work'>, 'caps' | 'remaining'>;

const whyIdle = ({ pause, cap }: Outlook) => {
  if (pause) return `Agents are paused, by ${pause.by}.`;
  return cap ? `The night's cap on ${CAP_NAMES[cap]} is reached.` : 'Nothing is ready.';
};

/** What is left of a wake's own caps after one of its runs. */
function less(caps: RunCaps, report: Ending['report']): RunCaps {
  const left = Object.entries(caps).map(([cap, most]) => {
    const used = report?.spent[cap.replace('max_', '') as keyof typeof report.spent] ?? 0;
    return [cap, Math.max(0, most - used)];
  });
  return Object.fromEntries(left);
}

export class Wakes {
  private readonly plan: Plan;
  private readonly presence: Presence;
  private readonly show: (ending: Ending) => void;
  /** What it last said of tasks that belong in other repositories. */
  private elsewhere = '';

  constructor(plan: Plan, presence: Presence, show: (ending: Ending) => void) {
    this.plan = plan;
    this.presence = presence;
    this.show = show;
  }

  /** Works the queue. Gives the run's ending, or nothing if no task was ready. */
  async once(caps: RunCaps): Promise<Ending | undefined> {
    await this.tidy();
    const outlook = await this.look(0);
    if (outlook?.pause)
      throw new Refusal('agents_paused', `${whyIdle(outlook)} \`nightdesk resume\` lets them work.`);
    if (outlook?.ready) return this.work(caps);
    if (outlook) this.plan.say(whyIdle(outlook));
    return undefined;
  }

  async watch(): Promise<void> {
    const { workplaces, say } = this.plan;
    let said = '';
    await this.tidy();
    for (let outlook = await this.look(0); outlook; outlook = await this.look(said ? WAIT_SECONDS : 0)) {
      if (outlook.ready && !said) {
        await this.retryLater(await this.work({}));
        await this.tidy();
      } else if (outlook.ready) said = '';
      else if (said !== whyIdle(outlook)) {
        said = whyIdle(outlook);
        await this.presence.show(outlook.pause ? 'paused' : 'waiting');
        say(`${said} Watching.`);
      }
      // So a run never begins with settings from before a wait.
      await workplaces.read();
    }
  }

  async follow(schedule: Schedule, caps: RunCaps, missed: Date | undefined): Promise<void> {
    const { say, stopping } = this.plan;
    if (missed) say(`Making up the wake of ${localTime(missed.toISOString())}, which was missed.`);
    for (let due = missed ?? schedule.after(new Date()); !stopping.aborted; ) {
      this.presence.due = due;
      await this.presence.show('waiting');
      if (due.getTime() > Date.now()) say(`Next wake: ${localTime(due.toISOString())}.`);
      // In short rests by the wall clock, since timers stand still while the machine sleeps.
      while (Date.now() < due.getTime() && !stopping.aborted)
        await rest(Math.min(WAIT_SECONDS * 1000, due.getTime() - Date.now()), stopping);
      due = schedule.after(new Date());
      await this.seeThrough(caps, due.getTime());
    }
  }

  /** One scheduled wake. If a pause, a long sleep or a failing agent breaks it off, it goes on when that ends, until the next is due. */
  private async seeThrough(ownCaps: RunCaps, until: number): Promise<void> {
    let caps = ownCaps;
    let paused = false;
    do {
      await this.plan.workplaces.read();
      if (!paused) await this.tidy();
      const outlook = await this.look(paused ? this.secondsUntil(until) : 0);
      if (!outlook) return;
      if (outlook.ready) {
        const { report, decision } = await this.work(caps);
        caps = less(caps, report);
        if (decision) await this.presence.show('failing');
        if (decision ? !(await this.untilAnswered(decision, until)) : report && report.stopped !== 'paused')
          return;
      } else if (!outlook.pause) return this.plan.say(whyIdle(outlook));
      else if (!paused) {
        this.plan.say(whyIdle(outlook));
        await this.presence.show('paused');
      }
      paused = outlook.pause !== undefined;
    } while (Date.now() < until);
  }

  /** Nothing, once the runner is stopping. */
  private async look(wait_seconds: number): Promise<Outlook | undefined> {
    const { server, workplaces, stopping, say } = this.plan;
    if (workplaces.working.length === 0) {
      await rest(wait_seconds * 1000, stopping);
      return stopping.aborted ? undefined : { ready: false };
    }
    const input = { ...wanted(this.plan, workplaces.working), wait_seconds };
    const outlook = await server.wait('await_work', input, stopping);
    if (wait_seconds > 0) return outlook;
    const left = (outlook?.elsewhere ?? []).map(
      ({ tasks, project, repository }) =>
        `It leaves ${count(tasks, 'task')} alone, since ${project ?? (tasks === 1 ? 'it' : 'each')} is worked in ${repository}.${project ? ` To work ${project} here, run \`nightdesk init --move\`.` : ''}`,
    );
    if (left.join() !== this.elsewhere) for (const line of left) say(line);
    this.elsewhere = left.join();
    return outlook;
  }

  private async tidy(): Promise<void> {
    const { workplaces, stopping } = this.plan;
    for (const { repository } of workplaces.all) {
      if (!repository) continue;
      await sweep(this.plan, repository).catch((error) => {
        if (!stopping.aborted) throw error;
      });
    }
  }

  /** Leaves the workplaces that fail alone, until the person has answered or an hour has passed. */
  private async retryLater({ decision, failing }: Ending): Promise<void> {
    const { workplaces } = this.plan;
    if (!decision) return;
    for (const { cwd } of failing) workplaces.failing.add(cwd);
    const allFail = workplaces.working.length === 0;
    if (allFail) await this.presence.show('failing');
    const answered = this.untilAnswered(decision, Date.now() + RETRY_MS).finally(() => {
      for (const { cwd } of failing) workplaces.failing.delete(cwd);
    });
    // The other workplaces go on meanwhile. If the call was refused, so is their next, which says why.
    if (!allFail) return void answered.catch(() => {});
    await answered;
  }

  private async work(caps: RunCaps): Promise<Ending> {
    await this.presence.show('working');
    const ending = await workRun(this.plan, caps);
    this.show(ending);
    return ending;
  }

  private secondsUntil = (time: number) => Math.max(0, Math.min(WAIT_SECONDS, (time - Date.now()) / 1000));

  private async untilAnswered(decision: string, until: number): Promise<boolean> {
    const { server, stopping, say } = this.plan;
    say(`It tries again when you answer ${decision}, or at ${localTime(new Date(until).toISOString())}.`);
    while (Date.now() < until) {
      const read = await server.wait(
        'get_decision',
        { decision, wait_seconds: this.secondsUntil(until) },
        stopping,
      );
      if (read?.decision.status !== 'open') return read?.decision.status === 'answered';
    }
    return false;
  }
}
