// One person's workspace, and the ledger of all that they and their agents were told.
import { actFor, createWorkspace, issuePersonalKey } from '../src/features/people/index.ts';
import { zoneWhereItIs } from '../test/support/server.ts';
import { patientClient } from './client.ts';

/** `kinds` says what is to become of each of its tasks. */
export async function openDesk(night, name, kinds) {
  const user = night.fleet.slack.user();
  // In the afternoon nothing waits for the morning brief, and the budget's night does not end.
  const details = { name, owner: name, email: user.email, timezone: zoneWhereItIs(15) };
  const { workspaceId, key } = await night.database.transaction(async (db) => {
    const { workspace, person } = await createWorkspace(db, details);
    const { key } = await actFor(db, { personId: person.id, url: '' }, (ctx) =>
      issuePersonalKey(ctx, 'Night'),
    );
    return { workspaceId: workspace.id, key };
  });
  return {
    workspaceId,
    key,
    user,
    person: patientClient(night, key, 'rest'),
    fail: (what) => night.fail(`${name}: ${what}`),
    /** By the number in their titles. `ref`, `summary` and `comment` are set once the server has acknowledged them. */
    tasks: kinds.map((kind) => ({ kind, claims: [] })),
    /** By ref: the task of each decision that an agent was told of. */
    asked: new Map(),
    /** By ref: the messages that had its buttons, and the label that was clicked. */
    seen: new Map(),
    /** The changes that a follower of the activity feed was given. */
    feed: [],
    /** The highest `max_tasks` that the person has asked for, and how many tasks agents were given. */
    cap: 0,
    begun: 0,
    finished: 0,
  };
}
