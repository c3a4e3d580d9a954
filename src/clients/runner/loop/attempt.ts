// One agent process on one task: from its claim to its outcome.
import { join } from 'node:path';
import { clip } from '../../../core/text.ts';
import { joined, paragraphs } from '../../cli/text.ts';
import type { Reading } from '../agents/agent.ts';
import { inShell } from '../agents/command.ts';
import { promptFor } from '../agents/prompt.ts';
import { mergeEarlierWork, type Question } from '../git/dependencies.ts';
import { BranchInUse, branchOf } from '../git/repository.ts';
import type { Worktree } from '../git/worktree.ts';
import { withoutSecrets } from '../process/environment.ts';
import { type Exit, type Program, runProgram } from '../process/program.ts';
import { onAbort } from '../waiting.ts';
import { type Claim, OUTCOMES } from './claim.ts';
import type { Shift } from './run.ts';

/** An agent that lasts longer than this is able to work. */
const AT_ONCE_MS = 30_000;
/** After its outcome, for an agent to finish and report its cost. */
const WIND_DOWN_MS = 120_000;

const OUT_OF_TIME = 'time';

/** How the work went. A `fault` kept the agent from starting. */
type Work = { exit?: Exit; quick?: boolean; fault?: string };

export class Attempt {
  private readonly shift: Shift;
  private readonly claim: Claim;
  private readonly share: number | undefined;
  private readonly reading: Reading;
  private readonly env: Program['env'];
  private readonly stop = new AbortController();
  private readonly began = performance.now();
  private limit: NodeJS.Timeout | undefined;
  private worktree: Worktree | undefined;

  constructor(shift: Shift, claim: Claim, share: number | undefined) {
    this.shift = shift;
    this.claim = claim;
    this.share = share;
    this.reading = shift.spending.open(share);
    const { url } = shift.plan.server;
    this.env = { ...shift.env, NIGHTDESK_URL: url, NIGHTDESK_TASK: claim.task.ref, NIGHTDESK_KEY: claim.key };
  }

  /** Ends the process, if there is one. */
  cutShort(why: string): void {
    this.stop.abort(why);
  }

  /** `earlier` are the attempts whose work this one builds on, and which may have yet to commit it. */
  async run(earlier: Promise<unknown>[]): Promise<void> {
    const { shift, claim, stop } = this;
    const unlisten = onAbort(shift.halted, () => this.cutShort('halted'));
    claim.keep().then((outcome) => {
      if (outcome && OUTCOMES[outcome]) setTimeout(() => this.cutShort('finished'), WIND_DOWN_MS).unref();
      else if (outcome) this.cutShort('lost');
    }, shift.fail);

    await Promise.all(earlier);
    const work = await this.work().catch((error): Work => ({ fault: error.message }));
    clearTimeout(this.limit);
    unlisten();
    shift.spending.close(this.reading);
    await this.save().catch((error) =>
      shift.remark(`${claim.task.ref}: not all of its work is committed. ${error.message}`),
    );
    const denied = [...new Set(this.reading.denied)]
      .slice(0, 10)
      .map((command) => clip(String(command), 120));
    if (denied.length > 0)
      shift.remark(`${claim.task.ref} was not allowed: ${this.harmless(denied.join('; '))}`);
    if (this.reading.cost_usd !== undefined || this.reading.tokens !== undefined)
      await shift.reporter.report();
    await this.judge(work, stop.signal.reason);
  }

  private async work(): Promise<Work> {
    const { shift, claim, stop } = this;
    const { plan } = shift;
    const prepared = await this.prepare();
    if (!Array.isArray(prepared)) {
      await plan.server.write('ask_decision', { ...claim.named, ...prepared });
      return {};
    }
    this.limit = setTimeout(() => this.cutShort(OUT_OF_TIME), plan.taskMinutes * 60_000);
    if (plan.setup && !this.worktree?.isSetUp && !stop.signal.aborted) {
      const exit = await this.start({ argv: inShell(plan.setup, plan.cwd) });
      if (!exit.ok) return { exit, fault: `The set-up command ${exit.how}.` };
      this.worktree?.markSetUp();
    }
    if (stop.signal.aborted) return {};

    const budget = this.share;
    const file = join(shift.scratch, `${claim.named.claim_id}.json`);
    const read = plan.agent.reader(this.reading);
    const started = performance.now();
    const proven = setTimeout(() => shift.failures.release(true).catch(shift.fail), AT_ONCE_MS);
    const exit = await this.start({
      argv: plan.agent.argv({ url: plan.server.url, key: claim.key, file, budget }),
      input: promptFor(plan, claim.task, { branch: this.worktree?.branch, conflicts: prepared, budget }),
      interruptible: plan.agent.interruptible,
      onEvent(event) {
        read(event as never);
        shift.reporter.notice();
      },
    }).finally(() => clearTimeout(proven));
    return { exit, quick: performance.now() - started < AT_ONCE_MS };
  }

  /** Readies the worktree. Gives the files that the agent must resolve, or a question for the person. */
  private async prepare(): Promise<string[] | Question> {
    const { repository } = this.shift.plan;
    const { task } = this.claim;
    if (!repository || (await this.claim.check(branchOf(task.ref)))) return [];
    try {
      this.worktree = await repository.open(task);
    } catch (error) {
      if (!(error instanceof BranchInUse)) throw error;
      const question = `${error.message} Can you switch to another branch there?`;
      return {
        question,
        recommendation: 'I have switched',
        reasoning: 'Git lets one folder at a time have a branch.',
      };
    }
    // What a runner that was killed has left. A failure is reported when the work is saved again.
    await this.save().catch(() => {});
    return mergeEarlierWork(repository, this.worktree, task);
  }

  private start(program: Omit<Program, 'cwd' | 'env' | 'log'>): Promise<Exit> {
    const { plan, watchdog } = this.shift;
    const log = join(plan.store, `${this.claim.task.ref}.log`);
    const cwd = this.worktree?.cwd ?? plan.cwd;
    return runProgram({ ...program, cwd, env: this.env, log }, watchdog, this.stop.signal);
  }

  private async save(): Promise<void> {
    const { ref, title } = this.claim.task;
    await this.worktree?.commit(`${ref}: ${clip(title, 200)}\n`);
  }

  private harmless = (text: string) => withoutSecrets(text, this.env).replaceAll('\0', '').toWellFormed();

  /** Gives back a task that has no outcome, and says what became of it. */
  private async judge({ exit, quick, fault }: Work, stopped: string | undefined): Promise<void> {
    const { shift, claim, reading, worktree } = this;
    const { plan, failures } = shift;
    const tell = (what: string) => plan.say(`${claim.task.ref} ${what}`);
    const outcome = await claim.check();
    if (outcome) {
      claim.drop();
      if (outcome === 'complete' || outcome === 'propose_completion') await worktree?.detach();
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
      return clip(this.harmless(paragraphs(why, last && `The last output:\n${last}`)), 10_000);
    };
    if (stopped === OUT_OF_TIME) {
      await failures.release(true);
      return claim.giveBack(
        noteOf(`The agent was stopped at the limit of ${plan.taskMinutes} minutes.`),
        true,
      );
    }
    const excuse = this.excuse();
    if (excuse) return claim.giveBack(noteOf(excuse), false);
    const note = noteOf(fault ?? `The agent ${exit?.how}.`);
    if (fault) return failures.add({ claim, note, how: 'unready' });
    if (reading.unable) failures.noteUnable(note);
    else if (quick) return failures.add({ claim, note, how: exit?.ok ? 'quit' : 'failed' });
    await claim.giveBack(note, !reading.unable);
  }

  /** Why the task is not to blame, if it is not. */
  private excuse(): string | undefined {
    const { shift, share, reading } = this;
    if (shift.halted.aborted) return shift.whyHalted;
    if (this.stop.signal.aborted || shift.plan.server.lastAway > this.began)
      return 'The server was out of reach.';
    if (share !== undefined && (reading.cost_usd ?? 0) >= share)
      return 'The agent spent its share of the budget.';
    return undefined;
  }
}
