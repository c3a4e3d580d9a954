// The ways to a session for someone who is a person here already.
import { sql } from 'kysely';
import { z } from 'zod';
import { Refusal } from '../../core/errors.ts';
import { line } from '../../core/fields.ts';
import { parseArguments } from '../../core/parse.ts';
import { foldCase } from '../../core/text.ts';
import { emailAddress } from './access/email.ts';
import { redeemSignInLink } from './access/sign-in.ts';
import { byAccount, byAddress, limited } from './attempts.ts';
import { DECOY_HASH, password } from './password.ts';
import { accountsWith } from './person.ts';
import { type SignedIn, startSession, type Visitor } from './sessions.ts';

const LINK = z.object({ token: line() });
const CREDENTIALS = z.object({ email: emailAddress(), password: password(), workspace: line().optional() });

const wrong = () => new Refusal('unauthenticated', 'That email and password do not match. Check both.');

export function signInWithLink({ database, address }: Visitor, raw: unknown): Promise<SignedIn> {
  const { token } = parseArguments(LINK, raw);
  return limited(database, [byAddress(address)], () =>
    database.transaction(async (db) =>
      startSession(db, await redeemSignInLink(db, token), { fromLink: true }),
    ),
  );
}

/** The accounts that the password opens. An unknown email costs a hash too, so the time does not tell. */
async function accountsOpened(
  { database }: Visitor,
  { email, password, workspace }: z.output<typeof CREDENTIALS>,
) {
  const all = await database.session((db) => accountsWith(db, email));
  const accounts = all.filter(
    (account) =>
      !workspace ||
      String(account.workspace_id) === workspace ||
      foldCase(account.workspace) === foldCase(workspace),
  );
  const hashes = accounts.length > 0 ? accounts.map(({ password_hash }) => password_hash) : [null];
  const fits = await Promise.all(hashes.map((hash) => password.fits(hash ?? DECOY_HASH)));
  const [account, ...others] = accounts.filter((_, index) => fits[index]);
  if (!account) throw wrong();
  return {
    account,
    others,
    missedAny: accounts.some(({ password_hash }, index) => password_hash && !fits[index]),
  };
}

export async function signInWithPassword(visitor: Visitor, raw: unknown): Promise<SignedIn> {
  const { database, address } = visitor;
  const input = parseArguments(CREDENTIALS, raw);
  const limits = [byAddress(address), byAccount(input.email)];
  // Opening one account must not excuse a guess at another with the same email.
  const { account, others } = await limited(
    database,
    limits,
    () => accountsOpened(visitor, input),
    ({ missedAny }) => !missedAny,
  );
  if (others.length > 0) {
    throw new Refusal('validation', 'You are in more than one workspace. Say which, as workspace.', {
      workspaces: [account, ...others].map(({ workspace_id, workspace }) => ({
        id: workspace_id,
        name: workspace,
      })),
    });
  }
  const { id, password_hash } = account;
  return database.transaction(async (db) => {
    // A new password ends the other sessions, and that must include one that was being checked just then.
    const same = await db.rows(
      sql`select from people where id = ${id} and password_hash = ${password_hash} for share`,
    );
    if (same.length === 0) throw wrong();
    return startSession(db, id);
  });
}
