// Puts all that was changed in a task's worktree on a branch, or notes where it lies.
// Each step can be done again, so a save that is cut short is finished by the next.
import { join } from 'node:path';
import { clip } from '../../../core/text.ts';
import { entryAt, moveInto } from './files.ts';
import { type Git, gitAt } from './git.ts';
import { checkoutOptions, type Layout, type RepositoryPlace } from './layout.ts';
import { mergeCommits } from './merge.ts';
import { fetchCommits, lenderAt, sanitize } from './private-folder.ts';
import type { Facts, WorktreeRecord } from './record.ts';
import { type Checkout, commitOnto, type Saving, snapshot } from './snapshot.ts';
import {
  branchesAndStashes,
  leftByHead,
  type Stray,
  sideBranch,
  tipsOf,
  uncovered,
} from './stray-commits.ts';
import { Submodules } from './submodules.ts';
import { changedSince, withinAnyOf } from './untracked.ts';

export interface Subject {
  place: RepositoryPlace;
  layout: Layout;
  record: WorktreeRecord;
  /** In the worktree, with the repository's git folder. */
  git: Git;
  branch: string;
  /** The other checkout that has the branch, if one has. */
  branchUser(): Promise<string | undefined>;
}

/** The commit that has the worktree's files, and the commits that it does not contain. */
interface Found {
  commit: string;
  strays: Stray[];
}

export const listed = (paths: string[]) =>
  clip(paths.slice(0, 30).join(', ') + (paths.length > 30 ? ` and ${paths.length - 30} more` : ''), 4000);

class Save {
  private readonly subject: Subject;
  private readonly facts: Facts;
  private readonly message: string;
  private readonly submodules: Submodules;
  private readonly saving: Saving;

  constructor(subject: Subject) {
    const { place, layout, record, branch } = subject;
    this.subject = subject;
    this.facts = record.read();
    this.message = this.facts.message ?? `Save the work on ${branch}`;
    this.submodules = new Submodules(place, layout, this.facts.submodules);
    this.saving = {
      ...this.facts,
      keptFolder: layout.keptFolder,
      uncommitted: [],
      note: record.note,
      saveSubmodule: (path, recorded) =>
        this.submodules.save(path, recorded, branch, this.message, this.saving),
    };
  }

  async run(): Promise<void> {
    const { git, record, branch } = this.subject;
    const byAgent = this.facts.step === 'agent';
    // After an agent, the worktree lets go of the branch, so that the person can check it out or delete it.
    const attached =
      !this.facts.step &&
      (await git.attempt(['symbolic-ref', '--quiet', 'HEAD'])).output === `refs/heads/${branch}`;
    const { commit, strays } = (byAgent && (await this.fromPrivateFolder())) || (await this.fromWorktree());
    for (const stray of strays)
      record.note(
        `${stray.what} is not on ${branch}. It is kept on ${await sideBranch(git, branch, stray.commit)}.`,
      );
    await git.run(['update-ref', '--no-deref', 'HEAD', commit]);
    await git.run(['read-tree', '--reset', commit]);
    if (commit !== this.facts.saved) await this.putOnBranch(commit, byAgent);
    if (attached && (await git.commitOf(`refs/heads/${branch}`)) === commit)
      await git.run(['symbolic-ref', 'HEAD', `refs/heads/${branch}`]);
    // What it led to is on branches now. If the person deletes one of those, it must not come back.
    if (strays.length > 0) await git.attempt(['reflog', 'expire', '--expire=all', 'HEAD']);
    const step = this.facts.step === 'checkout' ? 'checkout' : undefined;
    const { rewritten } = this.saving;
    record.update({
      saved: commit,
      step,
      rewritten,
      leftOut: this.leftOut(),
      submodules: this.submodules.commits,
    });
  }

  /** What a person has done in the worktree, or an agent whose git folder is beyond use. */
  private async fromWorktree(): Promise<Found> {
    const { git, layout } = this.subject;
    const { step, saved } = this.facts;
    const head = (step === 'agent' ? saved : await git.commitOf('HEAD')) ?? saved;
    if (!head) throw new Error(`git cannot read the HEAD of ${layout.path}.`);
    const { tree } = await snapshot({ git, path: layout.path, prefix: '' }, head, this.saving);
    const files = await commitOnto(git, head, tree, this.message);
    const strays = await leftByHead(git, layout.gitFolder);
    if (step === 'checkout' && (await git.run(['diff-tree', '-r', '--diff-filter=d', head, files])))
      strays.push({ commit: files, what: 'What lay in the worktree after an interrupted checkout' });
    const commit = step === 'checkout' ? head : files;
    return {
      commit,
      strays: strays.length > 0 ? await uncovered(git, strays, [commit, ...(await tipsOf(git))]) : [],
    };
  }

  /** What an agent has done. If it has broken its git folder, that is set aside and this gives nothing. */
  private async fromPrivateFolder(): Promise<Found | undefined> {
    const { place, layout, record, git: shared, branch } = this.subject;
    const { privateGitFolder: folder, path } = layout;
    if (!entryAt(folder)) return undefined;
    const lender = await lenderAt(shared, place.gitFolder, place.author);
    sanitize(folder, lender, this.facts.made);
    const git = gitAt(checkoutOptions(place, path, folder), place.author);
    const head = await git.commitOf('HEAD');
    const start = this.facts.saved ?? '';
    const whole = ['rev-list', '--objects', '--quiet', '--all', '--not', start];
    if (!head || !(await git.succeeds(...whole)) || !(await git.succeeds('ls-files', '--unmerged'))) {
      const moved = moveInto(layout.keptFolder, 'agent.git', folder);
      record.note(
        `Git cannot read the agent's own commits, which are in ${moved}. Its files are on ${branch}.`,
      );
      return undefined;
    }
    const checkout = { git, path, prefix: '' };
    await this.returnToBranch(checkout, head, start);
    const { commit, replaced } = await this.commitAgentsWork(checkout, start);
    const others = [...(await leftByHead(git, folder)), ...(await branchesAndStashes(git))];
    const strays = await uncovered(git, others, [commit, start, ...replaced, ...(await tipsOf(shared))]);
    await git.run(['update-ref', `refs/heads/${branch}`, commit]);
    if (commit !== start || strays.length > 0)
      await fetchCommits(shared, lender, folder, [commit, ...strays.map((stray) => stray.commit)]);
    return { commit, strays };
  }

  /**
   * An agent that went on from its branch under another name has its work on that branch all the same.
   * One that ended on an older commit or another line has not undone its work, so its files are set aside.
   */
  private async returnToBranch(checkout: Checkout, head: string, start: string): Promise<void> {
    const { git } = checkout;
    const ours = `refs/heads/${this.subject.branch}`;
    const tip = (await git.commitOf(ours)) ?? start;
    const wentOn = await git.contains(head, tip);
    if (!wentOn) {
      const { tree } = await snapshot(checkout, head, this.saving);
      this.saving.uncommitted.length = 0;
      await git.run([
        'update-ref',
        'refs/heads/last-checked-out',
        await commitOnto(git, head, tree, this.message),
      ]);
      await git.run(['read-tree', '--reset', '-u', tip]);
    }
    await git.run(['update-ref', ours, wentOn ? head : tip]);
    await git.run(['symbolic-ref', 'HEAD', ours]);
  }

  /** A commit that has the agent's files and contains `start`, so that the branch only ever moves forward. */
  private async commitAgentsWork(checkout: Checkout, start: string) {
    const { git } = checkout;
    const head = await git.run(['rev-parse', 'HEAD']);
    const { tree, withheld } = await snapshot(checkout, start, this.saving);
    const touched =
      head === start
        ? []
        : await git.list(['log', '--format=', '--name-only', '--no-renames', '-z', `${start}..${head}`]);
    // Its own commits would carry into the history what must never be committed, so one takes their place.
    if (touched.some(withinAnyOf([...this.facts.made, ...Object.keys(this.facts.rewritten), ...withheld]))) {
      this.saving.note(
        "The agent's commits were joined into one, to leave out what must never be committed.",
      );
      return { commit: await commitOnto(git, start, tree, this.message), replaced: [head] };
    }
    const commit = (await git.contains(head, start))
      ? await commitOnto(git, head, tree, this.message)
      : await git.commitTree(tree, (await git.contains(start, head)) ? [start] : [start, head], this.message);
    return { commit, replaced: [] };
  }

  private async putOnBranch(commit: string, byAgent: boolean): Promise<void> {
    const { git, record, branch, branchUser } = this.subject;
    if (!byAgent && (await uncovered(git, [{ commit, what: '' }], await tipsOf(git))).length === 0) return;
    const tip = await git.commitOf(`refs/heads/${branch}`);
    if (tip && (await git.contains(tip, commit))) return;
    const joined = tip && !(await branchUser()) && (await this.joined(tip, commit));
    if (joined) await git.run(['update-ref', `refs/heads/${branch}`, joined, tip]);
    if (!joined)
      record.note(
        `Changes in its worktree are not on ${branch}. They are kept on ${await sideBranch(git, branch, commit)}.`,
      );
    else if (!byAgent) record.note(`Changes that were made in its worktree are now on ${branch}.`);
  }

  /** The branch with `commit` in it. Nothing if they conflict, or if the person has taken commits off the branch. */
  private async joined(tip: string, commit: string): Promise<string | undefined> {
    const { git, place, branch } = this.subject;
    const { saved = tip } = this.facts;
    if (!(await git.contains(tip, saved)) || !(await git.contains(commit, saved))) return undefined;
    const merged = await mergeCommits(
      gitAt(['-C', place.root], place.author),
      tip,
      commit,
      `Merge the worktree of ${branch}`,
    );
    return merged.conflicts.length === 0 ? merged.commit : undefined;
  }

  /** The uncommitted paths that are the task's own work. The task is told of each once. */
  private leftOut(): string[] {
    const { layout, record, branch } = this.subject;
    const wasLeftOut = withinAnyOf(this.facts.leftOut);
    const paths = [...new Set(this.saving.uncommitted)].filter(
      (path) =>
        wasLeftOut(path) ||
        this.facts.leftOut.some((earlier) => earlier.startsWith(`${path}/`)) ||
        changedSince(join(layout.path, path), this.facts.setUpAt),
    );
    const fresh = paths.filter((path) => !wasLeftOut(path));
    if (fresh.length > 0)
      record.note(
        `Left out of ${branch}, as ignored files and links that lead out are: ${listed(fresh)}. Find it in ${layout.path}.`,
      );
    return paths;
  }
}

/** No other process may be at work in the worktree. */
export const saveWork = (subject: Subject) => new Save(subject).run();
