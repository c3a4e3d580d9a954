import { sql } from 'kysely';
import type { Caller } from '../../core/caller.ts';
import { compact } from '../../core/compact.ts';
import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { nameOf } from '../people/index.ts';

export function checkNotPaused({ pause }: Caller): void {
  if (!pause.on) return;
  const why = pause.reason ? ` The reason: ${pause.reason}` : '';
  throw new Refusal(
    'agents_paused',
    `A person has paused all agents. Stop work; you can still read.${why}`,
    compact({ reason: pause.reason }),
  );
}

/** The pause as results show it: who, why and since when, or nothing. */
export async function readPause({ db, caller }: Context) {
  const [pause] = await db.rows(sql<{ by: string; reason: string | null; since: Date }>`
    select ${nameOf('paused_by')} as by, pause_reason as reason, paused_at as since
    from workspaces where id = ${caller.workspaceId} and paused_by is not null`);
  return pause && compact({ ...pause, since: pause.since.toISOString() });
}
