import type { Context } from '../../../core/context.ts';
import { lock, share } from '../../../core/locks.ts';
import type { Session } from '../../../platform/postgres/session.ts';

/** Has changes to the roster go one at a time. Statements that follow see the previous one. */
export function lockRoster(db: Session, workspaceId: number): void {
  lock({ db }, 'roster', workspaceId);
}

/** Keeps the roster as it is until commit, so that no work is given to someone who is being removed. */
export function holdRoster(ctx: Context): void {
  share(ctx, 'roster', ctx.caller.workspaceId);
}
