// The branch that tasks start from.
import { Refusal } from '../../../core/errors.ts';
import { clip, quote } from '../../../core/text.ts';
import type { Git } from './git.ts';

const FETCH_MS = 60_000;

export interface BaseCommit {
  commit: string;
  /** The branch that has it: the base, or its upstream. */
  name: string;
  /** The commits of both. What neither contains is no longer part of the base. */
  tips: string[];
  /** Why it may lack what the upstream has. */
  warning?: string;
}

/** The branch that the remote calls its default, or else the first of the usual names, or the one checked out. */
export async function defaultBranch(git: Git): Promise<string> {
  const symbolic = async (ref: string) => (await git.attempt(['symbolic-ref', '--quiet', ref])).output;
  const remotes = (await symbolic('refs/remotes/origin/HEAD')).replace('refs/remotes/origin/', '');
  const configured = (await git.attempt(['config', 'init.defaultBranch'])).output;
  for (const name of [remotes, 'main', 'master', configured, 'trunk'].filter(Boolean)) {
    if (await git.commitOf(`refs/heads/${name}`)) return name;
    if (await git.commitOf(`refs/remotes/origin/${name}`)) return name;
  }
  return (await symbolic('HEAD')).replace('refs/heads/', '') || 'HEAD';
}

export class Base {
  readonly name: string;
  private readonly git: Git;
  /** Where it is fetched from: a remote, the branch there, and the ref that follows it here. */
  private readonly upstream: { remote: string; branch: string; ref: string } | undefined;
  private fetchFault: string | undefined;

  private constructor(git: Git, name: string, upstream: Base['upstream']) {
    this.git = git;
    this.name = name;
    this.upstream = upstream;
  }

  /** The base of that name, or the default branch. */
  static async named(git: Git, given: string | undefined): Promise<Base> {
    const name = given ?? (await defaultBranch(git));
    const base = new Base(git, name, name === 'HEAD' ? undefined : await upstreamOf(git, name));
    await base.current();
    return base;
  }

  /** Updates the upstream's ref here. The person's own branch is left as it is. */
  async fetch(): Promise<void> {
    if (!this.upstream) return;
    const { remote, branch, ref } = this.upstream;
    const options = ['--quiet', '--no-tags', '--no-write-fetch-head', '--no-recurse-submodules'];
    const { ok, errors } = await this.git.attempt(['fetch', ...options, '--', remote, `+${branch}:${ref}`], {
      timeout: FETCH_MS,
    });
    const cause = errors.split(/\r?\n/)[0]?.replace(/\/\/[^/@\s]+@/g, '//') || 'no answer';
    this.fetchFault = ok ? undefined : clip(cause, 200);
  }

  /** The base or its upstream, whichever contains the other. */
  async current(): Promise<BaseCommit> {
    const { git, name, upstream, fetchFault } = this;
    const [branch, fetched] = await Promise.all([
      git.commitOf(`refs/heads/${name}`),
      upstream && git.commitOf(upstream.ref),
    ]);
    const commit = branch ?? fetched ?? (await git.commitOf(name));
    if (!commit)
      throw new Refusal(
        'not_found',
        `The base ${quote(name)} is no branch or commit here. Check --base, or base in nightdesk.yaml.`,
      );
    const local = { commit, name, tips: [commit, fetched ?? commit] };
    if (!upstream) return local;
    const theirs = upstream.ref.replace('refs/remotes/', '');
    const because = (why: string) => ({ ...local, warning: `${why}, so the local ${name} is used.` });
    if (fetchFault) return because(`${theirs} could not be fetched (${fetchFault})`);
    if (!fetched || (await git.contains(commit, fetched))) return local;
    if (await git.contains(fetched, commit)) return { ...local, commit: fetched, name: theirs };
    return because(`${name} and ${theirs} have diverged`);
  }
}

/** That of a local branch. A name such as `origin/main`, or a branch that only origin has, is its own upstream. */
async function upstreamOf(git: Git, name: string): Promise<Base['upstream']> {
  const local = `refs/heads/${name}`;
  if (await git.commitOf(local)) {
    const format = '--format=%(upstream:remotename) %(upstream:remoteref) %(upstream)';
    const [remote, branch, ref] = (await git.run(['for-each-ref', format, local])).split(' ');
    return remote && remote !== '.' && branch && ref ? { remote, branch, ref } : undefined;
  }
  for (const tracking of [name, `origin/${name}`]) {
    const [, remote, branch] = /^([^/]+)\/(.+)$/.exec(tracking) ?? [];
    const ref = `refs/remotes/${tracking}`;
    if (remote && (await git.commitOf(ref))) return { remote, branch: `refs/heads/${branch}`, ref };
  }
  return undefined;
}
