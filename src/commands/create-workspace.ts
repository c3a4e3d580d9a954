import { z } from 'zod';
import { line } from '../core/fields.ts';
import { machineTimezone, timezone } from '../core/local-time.ts';
import { parseArguments } from '../core/parse.ts';
import {
  actFor,
  createWorkspace,
  emailAddress,
  issuePersonalKey,
  makeSignInLink,
} from '../features/people/index.ts';
import { asOperator } from './as-operator.ts';

const ARGUMENTS = z.object({
  name: line(),
  email: emailAddress(),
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
  return asOperator(async (db, url) => {
    const made = await createWorkspace(db, fields);
    return actFor(db, { personId: made.person.id, url }, async (owner) => ({
      ...made,
      key: (await issuePersonalKey(owner, 'Owner')).key,
      sign_in_url: makeSignInLink(owner),
    }));
  });
}

export async function createWorkspaceNow(
  name: string,
  { json, ...options }: { json?: boolean },
): Promise<void> {
  const made = await create({ name, ...options });
  const text = `Made the workspace ${made.workspace.name}, owned by ${made.person.email}.\n\n  Key      ${made.key}\n  Sign in  ${made.sign_in_url}\n\nThe key acts as the owner and is shown only now. Never give it to an agent.`;
  console.log(json ? JSON.stringify(made) : text);
}
