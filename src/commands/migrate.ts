import { createLog } from '../platform/log.ts';
import { migrate } from '../platform/postgres/migrate.ts';
import { readSettings } from '../platform/settings.ts';
import { withDatabase } from './with-database.ts';

export async function migrateNow(): Promise<void> {
  const settings = readSettings();
  const applied = await withDatabase(settings, createLog(settings.LOG_LEVEL), migrate);
  console.log(applied.length > 0 ? `Applied ${applied.join(', ')}.` : 'The database is up to date.');
}
