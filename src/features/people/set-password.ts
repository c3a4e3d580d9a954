import { sql } from 'kysely';
import type { Caller } from '../../core/caller.ts';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { operation } from '../../core/operation.ts';
import { parseArguments } from '../../core/parse.ts';
import type { Database } from '../../platform/postgres/database.ts';
import { mayResetPassword } from './access/sign-in.ts';
import { byAccount, limited } from './attempts.ts';
import { type Password, password } from './password.ts';
import { signOutEverywhere } from './sessions.ts';

interface Input {
  password: Password;
  current_password?: Password;
}

interface Hashed {
  hash: string;
  /** The stored hash that `current_password` was found to fit. */
  proven: string | undefined;
}

const accountOf = ({ personId }: Caller) =>
  sql<{ stored: string | null }>`select password_hash as stored from people where id = ${personId}`;

async function save(ctx: Context, input: Input, hashed?: Hashed) {
  const { db, caller } = ctx;
  if (!caller.session || !hashed)
    throw new Refusal(
      'forbidden',
      'A key cannot set a password. Sign in to the Control Room, and set it there.',
    );
  const { stored } = await db.row(sql<{ stored: string | null }>`${accountOf(caller)} for no key update`);
  const live = await db.rows(sql`select from sessions where hash = ${caller.session.hash}`);
  if (live.length === 0) throw new Refusal('unauthenticated', 'Your session has just ended. Sign in again.');
  if (!mayResetPassword(caller, stored !== null) && hashed.proven !== stored) {
    throw new Refusal(
      'validation',
      `current_password is ${input.current_password ? 'wrong' : 'required'}. If you have forgotten it, \`nightdesk admin sign-in-link\` on the server lets you set a new one.`,
      { arguments: ['current_password'] },
    );
  }
  db.send(sql`update people set password_hash = ${hashed.hash} where id = ${caller.personId}`);
  signOutEverywhere(db, caller.personId, caller.session.hash);
  ctx.record({ type: 'person.password_set' });
  return { has_password: true };
}

export const setPassword = operation({
  name: 'set_password',
  description:
    'Set your password, and end your other sessions. Only from the Control Room, never with a key.',
  returns: '{has_password}',
  callers: 'people',
  effect: 'replaces',
  workspaceWide: true,
  input: {
    password: password().describe('10 characters at least'),
    current_password: password()
      .optional()
      .describe('Needed unless you have none, or came by a sign-in link in the last hour'),
  },
  run: (ctx, input) => save(ctx, input),
});

/**
 * `set_password` for one call, with the part done that cannot be in its transaction:
 * hashing would hold a connection for long, and a refusal would roll back the count of wrong guesses.
 */
export async function withPasswordsHashed(database: Database, caller: Caller, raw: unknown) {
  if (!caller.session) return setPassword;
  const input = parseArguments(setPassword.schema, raw, setPassword.jsonSchema) as unknown as Input;
  const { stored } = await database.session((db) => db.row(accountOf(caller)));
  const current = input.current_password;
  // Not by email, which a session can change.
  const limits = [byAccount(String(caller.personId))];
  const fits = current && stored && (await limited(database, limits, () => current.fits(stored), Boolean));
  const hashed = { hash: await input.password.hash(), proven: fits ? stored : undefined };
  return { ...setPassword, run: (ctx: Context) => save(ctx, input, hashed) };
}
