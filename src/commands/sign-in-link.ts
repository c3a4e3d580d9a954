import { z } from 'zod';
import { Refusal } from '../core/errors.ts';
import { parseArguments } from '../core/parse.ts';
import { quote } from '../core/text.ts';
import { accountsWith, actFor, emailAddress, firstOwner, makeSignInLink } from '../features/people/index.ts';
import type { Session } from '../platform/postgres/session.ts';
import { asOperator } from './as-operator.ts';

const ARGUMENTS = z.object({ email: emailAddress().optional() });

/** The people meant: those with the email, who may be in several workspaces, or else the first owner. */
async function peopleMeant(db: Session, email?: string): Promise<{ id: number; workspace?: string }[]> {
  if (email) {
    const accounts = await accountsWith(db, email);
    if (accounts.length > 0) return accounts;
    throw new Refusal('not_found', `Nobody has the email ${quote(email)}. Leave it out for the first owner.`);
  }
  const id = await firstOwner(db);
  if (id) return [{ id }];
  throw new Refusal('not_found', 'There is no workspace yet. `nightdesk start` makes the first.');
}

export async function printSignInLink(options: object): Promise<void> {
  // An agent with a shell must not slip into a person's rights.
  if (!process.stdin.isTTY || !process.stdout.isTTY)
    throw new Refusal(
      'forbidden',
      'A sign-in link is shown only at an interactive terminal. Run this in one.',
    );
  const { email } = parseArguments(ARGUMENTS, options);
  const lines = await asOperator(async (db, url) => {
    const lines = [];
    for (const { id, workspace } of await peopleMeant(db, email)) {
      const line = await actFor(db, { personId: id, url }, async (ctx) => {
        ctx.record({ type: 'person.sign_in_link_made' });
        const where = workspace ? ` in ${quote(workspace)}` : '';
        return `Sign in as ${quote(ctx.caller.name)}${where} (works once, for a day):\n  ${makeSignInLink(ctx)}`;
      });
      lines.push(line);
    }
    return lines;
  });
  console.log(lines.join('\n\n'));
}
