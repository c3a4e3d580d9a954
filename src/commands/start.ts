import { spawnSync } from 'node:child_process';
import { userInfo } from 'node:os';
import { sql } from 'kysely';
import type { App } from '../app.ts';
import { machineTimezone } from '../core/local-time.ts';
import { linkOf, makeSlackCode } from '../features/notifications/index.ts';
import {
  actFor,
  createWorkspace,
  firstOwner,
  hasPassword,
  isKnownKey,
  issuePersonalKey,
  makeSignInLink,
} from '../features/people/index.ts';
import { invocation } from '../platform/invocation.ts';
import { createLog } from '../platform/log.ts';
import type { Session } from '../platform/postgres/session.ts';
import { localUrl, readSettings } from '../platform/settings.ts';
import { readLogin, writeLogin } from '../platform/stored-login.ts';
import { serve } from '../serve.ts';
import { stopOnSignal } from './process.ts';

const gitSetting = (name: string) =>
  spawnSync('git', ['config', '--global', name], { encoding: 'utf8' }).stdout?.trim();

/** The first start asks nothing: it takes what the machine knows of its user. */
async function createFirstWorkspace(db: Session): Promise<number> {
  const user = process.env.USER || userInfo().username;
  const owner = gitSetting('user.name') || user;
  const email = gitSetting('user.email') || `${user}@localhost`;
  return (await createWorkspace(db, { name: 'Nightdesk', timezone: machineTimezone(), owner, email })).person
    .id;
}

/** Makes sure that there is an owner and that this machine's CLI can act for them, and returns their ways in. */
async function welcome({ database, settings, url }: App) {
  const stored = readLogin(settings.NIGHTDESK_HOME)?.key;
  const { key, ...ways } = await database.transaction(async (db) => {
    db.send(sql`select pg_advisory_xact_lock(hashtext('nightdesk first start'))`);
    const personId = (await firstOwner(db)) ?? (await createFirstWorkspace(db));
    return actFor(db, { personId, url }, async (owner) => ({
      // A stored key that was revoked stays revoked. Only a missing one, or another database's, is replaced.
      key:
        stored && (await isKnownKey(db, stored))
          ? stored
          : (await issuePersonalKey(owner, "This machine's terminal")).key,
      // A live link in every log would be a standing way in, so there is one only until a password is set.
      link: !(await hasPassword(db, personId)) && makeSignInLink(owner),
      slackCode: settings.SLACK_BOT_TOKEN && !(await linkOf(db, personId)) && makeSlackCode(owner).code,
    }));
  });
  writeLogin(settings.NIGHTDESK_HOME, { url: localUrl(settings), key });
  return ways;
}

export async function start(): Promise<void> {
  const settings = readSettings();
  const running = await serve(settings, { web: true, worker: true }, createLog(settings.LOG_LEVEL));
  stopOnSignal(running);
  const { link, slackCode } = await welcome(running.app).catch(async (error) => {
    await running.stop();
    throw error;
  });
  const signIn = link ? `  Sign in (works once)  ${link}\n` : '';
  const slack = slackCode
    ? `  Link Slack            send the Nightdesk app this code in a DM: ${slackCode}\n`
    : '';
  console.log(`
Nightdesk is running at ${running.app.url}

${signIn}  Connect an agent      ${invocation()} connect claude-code
${slack}`);
}
