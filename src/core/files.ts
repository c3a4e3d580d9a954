// Files that a call writes. Each is drafted before the commit, where a failure still undoes the call, and renamed after it.
import { sql } from 'kysely';
import { endsConnection, sqlStateOf } from '../platform/postgres/outage.ts';
import type { Session } from '../platform/postgres/session.ts';

interface Draft {
  publish(): Promise<void>;
  discard(): Promise<void>;
}

export type DraftFile = () => Promise<Draft>;

/** A session's lock, since it must outlast the commit: the next writer has to find the new file. */
const FILES_LOCK = sql.raw(`hashtext('nightdesk files')`);

export class Drafts {
  private readonly db: Session;
  private readonly drafts: Draft[] = [];
  private locked = false;

  constructor(db: Session) {
    this.db = db;
  }

  async prepare(files: DraftFile[]): Promise<void> {
    this.locked = true;
    await this.db.rows(sql`select pg_advisory_lock(${FILES_LOCK})`);
    for (const draft of files) this.drafts.push(await draft());
  }

  /**
   * Waits for the transaction, and publishes the drafts unless it was rolled back. If the connection was lost, it may
   * have committed, and a repeat would then be told that the files are written. So they are published then too.
   */
  async follow<Result>(transaction: Promise<Result>): Promise<Result> {
    let rolledBack = false;
    try {
      return await transaction;
    } catch (error) {
      rolledBack = !this.db.commitWasSent || (sqlStateOf(error) !== undefined && !endsConnection(error));
      throw error;
    } finally {
      if (this.locked) await this.finish(rolledBack ? 'discard' : 'publish');
    }
  }

  private async finish(how: keyof Draft): Promise<void> {
    try {
      for (const draft of this.drafts) await draft[how]();
    } finally {
      await this.db.rows(sql`select pg_advisory_unlock_all()`).catch(() => {});
    }
  }
}
