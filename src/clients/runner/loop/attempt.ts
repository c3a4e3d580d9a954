// One agent process on one task: from its claim to its outcome.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { clip } from '../../../core/text.ts';
import type { Reading } from '../agents/agent.ts';
import { promptFor, type WorktreeState } from '../agents/prompt.ts';
import { nameOf } from '../git/layout.ts';
import { withMarkers } from '../git/merge.ts';
import type { Repository } from '../git/repository.ts';
import { listed } from '../git/save.ts';
import type { Worktree } from '../git/worktree.ts';
import { Launcher, SandboxFault } from '../process/launcher.ts';
import { makeTaskFolders, type TaskFolders } from '../process/task-folders.ts';
import { onAbort } from '../waiting.ts';
import { type Claim, OUTCOMES } from './claim.ts';
import { judge, OUT_OF_TIME, type Work } from './judge.ts';
import { comment, deliverNotes, unsavedWork } from './notes.ts';
import type { Cause } from './recent-failures.ts';
import type { RunState } from './run-state.ts';
import { runSetUp, setUpWorktree } from './set-up.ts';
import { goToStartingPoint } from './starting-point.ts';

/** An agent that lasts longer than this is able to work. */
const AT_ONCE_MS = 30_000;
/** After its outcome, for an agent to finish and report its cost. */
const WIND_DOWN_MS = 120_000;

export class Attempt {
  private readonly run: RunState;
  private readonly claim: Claim;
  private readonly share: number | undefined;
  private readonly reading: Reading;
  private readonly stop = new AbortController();
  private readonly began = performance.now();
  /** Its lock and its folders, which last until it has been judged. */
  private readonly held = new DisposableStack();
  private limit: NodeJS.Timeout | undefined;
  private worktree: Worktree | undefined;
  private launcher: Launcher | undefined;
  /** What is at fault if the step under way throws. */
  private step: Cause = 'worktree';

  constructor(run: RunState, claim: Claim, share: number | undefined) {
    this.run = run;
    this.claim = claim;
    this.share = share;
    this.reading = run.spending.open(share);
  }

  /** Ends the process, if there is one. */
  cutShort(why: string): void {
    this.stop.abort(why);
  }

  async carryOut(): Promise<void> {
    const { run, claim, stop, reading, share, began } = this;
    using _held = this.held;
    const unlisten = onAbort(run.halted, () => this.cutShort('halted'));
    claim.keep().then((outcome) => {
      if (outcome && OUTCOMES[outcome]) setTimeout(() => this.cutShort('finished'), WIND_DOWN_MS).unref();
      else if (outcome) this.cutShort('lost');
    }, run.fail);

    const work = await this.work().catch(
      (error): Work => ({
        fault: error.message,
        cause: error instanceof SandboxFault ? 'sandbox' : this.step,
      }),
    );
    clearTimeout(this.limit);
    unlisten();
    run.spending.close(reading);
    await this.saveAndTell();
    if (reading.cost_usd !== undefined || reading.tokens !== undefined) await run.reporter.report();
    const { worktree, launcher } = this;
    await judge(run, {
      ...work,
      claim,
      reading,
      share,
      began,
      stopped: stop.signal.reason,
      worktree,
      launcher,
    });
  }

  private async work(): Promise<Work> {
    const { repository } = this.claim.workplace;
    if (repository) return this.workInWorktree(repository);
    const [folders, launcher] = this.begin(undefined);
    const failed = await runSetUp(this.claim.workplace, launcher);
    return failed ? { ...failed, cause: 'setup' } : this.runAgent(folders, launcher);
  }

  private async workInWorktree(repository: Repository): Promise<Work> {
    const { run, claim, held } = this;
    const { server } = run.plan;
    const stop = this.stop.signal;
    const [worktree, base] = await Promise.all([
      repository.worktreeOf(claim.task),
      run.baseOf(claim.workplace),
    ]);
    held.use(await worktree.lock(stop));
    held.use(run.watchdog.guard(worktree));
    this.worktree = worktree;
    if (await claim.check({ branch: worktree.branch, base: base.name })) return {};
    const conflicts = await goToStartingPoint({ server, claim, repository, worktree, base, stop });
    if (!Array.isArray(conflicts)) {
      await server.write('ask_decision', { ...claim.named, ...conflicts });
      return {};
    }
    if (stop.aborted) return {};
    const [folders, launcher] = this.begin(worktree);
    const failed = await setUpWorktree(claim.workplace, worktree, base, launcher);
    // The task's own files can fail the set-up, as a conflict or a stale lock file does. Only its agent can mend them.
    const hasWork = worktree.record.read().saved !== base.commit;
    if (failed && !(failed.exit && hasWork)) return { ...failed, cause: 'setup' };
    if (failed && !stop.aborted) worktree.record.note(`${failed.fault}. The agent was told to mend that.`);
    await worktree.handOver('agent', base);
    return this.runAgent(folders, launcher, { branch: worktree.branch, base, conflicts, isSetUp: !failed });
  }

  /** Starts the task's time, and readies what its programs need. */
  private begin(worktree: Worktree | undefined): [TaskFolders, Launcher] {
    const { plan, watchdog } = this.run;
    const { workplace, task, key } = this.claim;
    this.step = 'setup';
    this.limit = setTimeout(() => this.cutShort(OUT_OF_TIME), plan.taskMinutes * 60_000);
    const folders = this.held.use(makeTaskFolders(workplace, nameOf(task), worktree));
    this.launcher = new Launcher({
      workplace,
      folders,
      sandbox: plan.sandbox,
      watchdog,
      env: { NIGHTDESK_URL: plan.server.url, NIGHTDESK_TASK: task.ref, NIGHTDESK_KEY: key },
      log: join(workplace.store, `${task.ref}.log`),
      stop: this.stop.signal,
    });
    return [folders, this.launcher];
  }

  private async runAgent(folders: TaskFolders, launcher: Launcher, git?: WorktreeState): Promise<Work> {
    const { run, claim, share: budget } = this;
    const { agent } = claim.workplace;
    if (this.stop.signal.aborted) return {};
    this.step = 'agent';
    const read = agent.reader(this.reading);
    const started = performance.now();
    const proven = setTimeout(
      () => run.failuresIn(claim.workplace).release(true).catch(run.fail),
      AT_ONCE_MS,
    );
    const exit = await launcher
      .agent({
        argv: agent.argv({ url: run.plan.server.url, key: claim.key, folder: folders.agent, budget }),
        input: promptFor(run.plan, claim, { git, budget }),
        interruptible: agent.interruptible,
        onEvent(event) {
          read(event as never);
          run.reporter.notice();
        },
      })
      .finally(() => clearTimeout(proven));
    return { exit, quick: performance.now() - started < AT_ONCE_MS };
  }

  /** Commits the work, and tells the task and the report what is not on its branch and what was refused. */
  private async saveAndTell(): Promise<void> {
    const { run, claim, worktree, launcher } = this;
    const { server } = run.plan;
    const { ref } = claim.task;
    const denied = [...new Set(this.reading.denied)]
      .slice(0, 10)
      .map((command) => clip(String(command), 120));
    const notes = [
      worktree && launcher && (await this.save(worktree)),
      launcher?.withoutSecrets(String(launcher.refusals)),
      denied.length > 0 && launcher?.withoutSecrets(`The agent program did not allow: ${denied.join('; ')}`),
    ];
    for (const text of notes.filter((note) => typeof note === 'string' && note !== '') as string[]) {
      run.remark(`${ref}: ${text}`);
      await comment(server, ref, { id: randomUUID(), text });
    }
    if (worktree) await deliverNotes(server, worktree, (line) => run.remark(line));
  }

  /** Gives what the task must be told. That is not written to disk first, since the disk may be full. */
  private async save(worktree: Worktree): Promise<string | undefined> {
    const { git, record, branch } = worktree;
    try {
      await worktree.save();
      const { saved = '', conflicts } = record.read();
      const left = await withMarkers(git, saved, conflicts);
      return left.length > 0 ? `${branch} still has conflict markers in ${listed(left)}.` : undefined;
    } catch (error) {
      return unsavedWork(worktree, error as Error);
    }
  }
}
