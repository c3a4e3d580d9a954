import { sql } from 'kysely';
import type { Via } from '../../../../db/shapes.ts';
import type { Context } from '../../../core/context.ts';
import { seesPersonal } from '../../../core/visibility.ts';
import { allOf } from '../../tasks/index.ts';
import { cursorAt, feedPage, type Span } from './feed.ts';

interface LoggedCall {
  position: number;
  at: Date;
  key: string;
  tool: string;
  outcome: string;
  ms: number;
  via: Via;
}

/** The calls of the person's own agents, reads and refusals too. */
export async function callsPage(ctx: Context, span: Span, actorId: number | undefined) {
  const { db, caller } = ctx;
  const { end } = await db.row(
    sql<{ end: number }>`select coalesce(max(id), 0) as end from calls where person_id = ${caller.personId}`,
  );
  return feedPage(ctx, span, {
    end,
    forgotten: sql`select calls_forgotten from people where id = ${caller.personId}`,
    position: sql`c.id`,
    columns: sql<LoggedCall>`c.at, c.tool, c.outcome, c.ms, c.via, (select name from keys where id = c.key_id) as key`,
    from: sql`calls c where ${allOf([seesPersonal(caller, 'c'), actorId !== undefined && sql`c.actor_id = ${actorId}`])}`,
    item: ({ position, at, key, tool, outcome, ms, via }) => ({
      id: cursorAt(position),
      at: at.toISOString(),
      key,
      tool,
      outcome,
      duration_ms: Number(ms.toFixed(1)),
      via,
    }),
  });
}
