import { actFor, createWorkspace, issuePersonalKey } from '../../src/features/people/index.ts';
import { createLog } from '../../src/platform/log.ts';
import { Database } from '../../src/platform/postgres/database.ts';
import type { Server } from '../server.ts';

/** A new workspace on the server. Returns its owner's key. */
export async function newWorkspace({ databaseUrl }: Server): Promise<string> {
  const database = new Database(databaseUrl, 1, createLog('warn'));
  const details = { name: 'Other', owner: 'Bob', email: 'bob@example.com', timezone: 'UTC' };
  const { key } = await database.transaction(async (db) => {
    const { person } = await createWorkspace(db, details);
    return actFor(db, { personId: person.id, url: '' }, (ctx) => issuePersonalKey(ctx, 'Bench'));
  });
  await database.close();
  return key;
}
