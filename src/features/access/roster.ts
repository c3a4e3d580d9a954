// One lock guards who is in a workspace, with which email and in which role.
import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import type { Session } from '../../platform/postgres/session.ts';

const rosterOf = (workspaceId: number) => sql`hashtext('nightdesk roster'), ${workspaceId}`;

/** Has changes to the roster go one at a time. Statements that follow see the previous one. */
export function lockRoster(db: Session, workspaceId: number): void {
  db.send(sql`select pg_advisory_xact_lock(${rosterOf(workspaceId)})`);
}

/** Keeps the roster as it is until commit, so that no work is given to someone who is being removed. */
export function holdRoster({ db, caller }: Context): void {
  db.send(sql`select pg_advisory_xact_lock_shared(${rosterOf(caller.workspaceId)})`);
}
