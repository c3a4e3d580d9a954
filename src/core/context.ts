import type { Session } from '../platform/postgres/session.ts';
import type { Watch } from '../platform/signals.ts';
import type { Caller } from './caller.ts';
import { activityTopic, type NewEvent, type SignedEvent, sign, writeEvents } from './events.ts';
import type { DraftFile } from './files.ts';
import { type JobName, OUTBOX_TOPIC, writeOutbox } from './outbox.ts';

/** Unwinds an attempt that has found nothing yet, so that the call sleeps without a connection. */
export class Waiting {
  readonly watch: Watch;

  constructor(watch: Watch) {
    this.watch = watch;
  }
}

/** An Obsidian vault on the server's machine, and whose it is: by default the first owner's. */
export interface Vault {
  path: string;
  email?: string;
}

/** All that a handler may touch, for one attempt at one call. */
export class Context {
  readonly db: Session;
  readonly caller: Caller;
  /** The server's public address, for links. */
  readonly url: string;
  /** Set by a handler that has done something which a person must first allow. */
  needsPermission = false;
  vault: Vault | undefined;
  private readonly mayWait: boolean;
  private pending = {
    events: [] as SignedEvent[],
    jobs: [] as [JobName, number][],
    topics: new Set<string>(),
    files: [] as DraftFile[],
  };

  constructor(db: Session, caller: Caller, url: string, mayWait = false) {
    this.db = db;
    this.caller = caller;
    this.url = url;
    this.mayWait = mayWait;
  }

  /** What to signal after commit. */
  get topics(): Iterable<string> {
    return this.pending.topics;
  }

  /** The same transaction, for a part of the work that is another actor's doing. */
  as(caller: Caller): Context {
    const other = new Context(this.db, caller, this.url);
    other.pending = this.pending;
    other.vault = this.vault;
    return other;
  }

  /** Adds a change to the event log. */
  record(event: NewEvent): void {
    this.pending.events.push(sign(this.caller, event));
  }

  /** Has a worker look at something after commit, at least once. */
  enqueue(job: JobName, subjectId: number): void {
    this.pending.jobs.push([job, subjectId]);
    this.wake(OUTBOX_TOPIC);
  }

  /** Has a file written if the transaction commits, and so never in a dry run. If its draft fails, so does the call. */
  writeFile(draft: DraftFile): void {
    this.pending.files.push(draft);
  }

  get files(): DraftFile[] {
    return this.pending.files;
  }

  /** Wakes those who wait on a topic, after commit. */
  wake(topic: string): void {
    this.pending.topics.add(topic);
  }

  /**
   * While the call's `wait_seconds` last, rolls this attempt back and runs the handler again on a signal.
   * After that it returns, and the handler answers with what it has.
   */
  waitFor(watch: Watch): void {
    if (this.mayWait) throw new Waiting(watch);
  }

  /** Writes the events and jobs so far. The pipeline does this before commit. */
  flush(): void {
    if (this.pending.events.length > 0) this.wake(activityTopic(this.caller.workspaceId));
    writeEvents(this.db, this.caller.workspaceId, this.pending.events.splice(0));
    writeOutbox(this.db, this.caller.workspaceId, this.pending.jobs.splice(0));
  }
}
