import { z } from 'zod';
import { ERROR_CODES, Refusal } from '../core/errors.ts';
import { line } from '../core/fields.ts';
import { machineTimezone, timezone } from '../core/local-time.ts';
import { parseArguments } from '../core/parse.ts';
import { actFor, createWorkspace, issuePersonalKey, makeSignInLink } from '../features/access/index.ts';
import { createLog } from '../platform/log.ts';
import { Database } from '../platform/postgres/database.ts';
import { migrate } from '../platform/postgres/migrate.ts';
import { localUrl, readSettings } from '../platform/settings.ts';
import { readLogin } from '../platform/stored-login.ts';
import { withDatabase } from './with-database.ts';

const ARGUMENTS = z.object({
  name: line(),
  email: line().regex(/^[^@\s]+@[^@\s]+$/, 'must be an email address'),
  owner: line(100).optional(),
  timezone: timezone().optional(),
});

async function create(given: unknown) {
  const { name, email, ...rest } = parseArguments(ARGUMENTS, given);
  const fields = {
    name,
    email,
    owner: rest.owner ?? email.replace(/@.*/, ''),
    timezone: rest.timezone ?? machineTimezone(),
  };
  const settings = readSettings();
  const log = createLog(settings.LOG_LEVEL);
  // A server that is running knows its own port better than this shell does.
  const url = settings.NIGHTDESK_URL ?? readLogin(settings.NIGHTDESK_HOME)?.url ?? localUrl(settings);
  return withDatabase(settings, log, async (databaseUrl) => {
    await migrate(databaseUrl);
    const database = new Database(databaseUrl, 1, log);
    return database
      .transaction(async (db) => {
        const made = await createWorkspace(db, fields);
        return actFor(db, { personId: made.person.id, url }, async (owner) => ({
          ...made,
          key: (await issuePersonalKey(owner, 'Owner')).key,
          sign_in_url: makeSignInLink(owner),
        }));
      })
      .finally(() => database.close());
  });
}

export async function createWorkspaceNow(
  name: string,
  { json, ...options }: { json?: boolean },
): Promise<void> {
  try {
    const made = await create({ name, ...options });
    const text = `Made the workspace ${made.workspace.name}, owned by ${made.person.email}.\n\n  Key      ${made.key}\n  Sign in  ${made.sign_in_url}\n\nThe key acts as the owner and is shown only now. Never give it to an agent.`;
    console.log(json ? JSON.stringify(made) : text);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (json) console.log(JSON.stringify(error));
    else console.error(error.message);
    process.exitCode = ERROR_CODES[error.code].exit;
  }
}
