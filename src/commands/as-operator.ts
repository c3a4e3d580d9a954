import { createLog } from '../platform/log.ts';
import { Database } from '../platform/postgres/database.ts';
import { migrate } from '../platform/postgres/migrate.ts';
import type { Session } from '../platform/postgres/session.ts';
import { localUrl, readSettings } from '../platform/settings.ts';
import { readLogin } from '../platform/stored-login.ts';
import { withDatabase } from './with-database.ts';

/** Gives an admin command one transaction on an up-to-date database, and the address for its links. */
export function asOperator<Result>(work: (db: Session, url: string) => Promise<Result>): Promise<Result> {
  const settings = readSettings();
  const log = createLog(settings.LOG_LEVEL);
  // A server that is running knows its own port better than this shell does.
  const url = settings.NIGHTDESK_URL ?? readLogin(settings.NIGHTDESK_HOME)?.url ?? localUrl(settings);
  return withDatabase(settings, log, async (databaseUrl) => {
    await migrate(databaseUrl);
    const database = new Database(databaseUrl, 1, log);
    return database.transaction((db) => work(db, url)).finally(() => database.close());
  });
}
