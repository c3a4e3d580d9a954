// A permission lets one agent make one exact call, once.
import { sql } from 'kysely';
import type { Context } from '../../core/context.ts';
import { DAY_MINUTES } from '../../core/day-clock.ts';
import { Refusal } from '../../core/errors.ts';
import { hashOfCall } from '../../core/idempotency.ts';
import { loosen } from '../../core/loose-input.ts';
import { type Call, RefusalToRecord } from '../../core/steps.ts';
import { clip } from '../../core/text.ts';
import { checkRoomToAsk, decisionRef, lockAsking, openDecision } from '../decisions/index.ts';
import { governing, isClosed, isHeld, lockTask, move } from '../tasks/index.ts';
import { checkNotPaused } from './pause.ts';

/** These differ from one try to the next, and change nothing of what the call does. */
const INCIDENTAL = ['claim_id', 'run', 'idempotency_key', 'dry_run'];

const essence = (input: object) =>
  Object.fromEntries(Object.entries(input).filter(([name]) => !INCIDENTAL.includes(name)));

const hashOf = ({ caller }: Context, call: Call) =>
  hashOfCall(caller, { ...call, input: essence(call.input) });

const forCall = (ctx: Context, call: Call) =>
  sql`asked_by = ${ctx.caller.actorId} and call_hash = ${hashOf(ctx, call)}`;

const FRESH = sql`closed_at > now() - make_interval(mins => ${sql.lit(DAY_MINUTES)})`;

function approvalRequired({ operation }: Call, asked?: { number: number; blocking: boolean }): Refusal {
  if (!asked)
    return new Refusal(
      'approval_required',
      `This ${operation.name} needs a person's permission. Without dry_run, it asks for it.`,
    );
  const decision = decisionRef(asked);
  const next = asked.blocking
    ? 'The task is parked: call next_task. Its brief will give the call to repeat.'
    : 'Move on, and repeat this exact call once get_decision says that it is allowed.';
  return new Refusal(
    'approval_required',
    `This ${operation.name} needs a person's permission, and ${decision} asks for it. ${next}`,
    { decision },
  );
}

/** What to say if this call has been asked about already: it still waits, or it was denied within the day. */
export async function earlierRefusal(ctx: Context, call: Call): Promise<Refusal | undefined> {
  const [earlier] = await ctx.db.rows(sql<{
    number: number;
    blocking: boolean;
    status: string;
    note: string | null;
  }>`
    select number, blocking, status, note from decisions
    where ${forCall(ctx, call)} and (status = 'open' or (choice = 'deny' and ${FRESH})) order by id desc limit 1`);
  if (!earlier || earlier.status === 'open') return earlier && approvalRequired(call, earlier);
  const note = earlier.note ? ` They said: ${clip(earlier.note, 500)}` : '';
  const decision = decisionRef(earlier);
  return new Refusal('forbidden', `A person denied this call in ${decision}. Do not repeat it.${note}`, {
    decision,
  });
}

/** Opens the request, on the call's task if it has one, and parks that task if the agent holds it. */
async function request(ctx: Context, call: Call): Promise<Refusal> {
  checkNotPaused(ctx.caller);
  const number = call.input.task ?? call.input.parent;
  const named = typeof number === 'number' ? await lockTask(ctx, number) : undefined;
  const governor = named && (await governing(ctx, named));
  const held =
    governor && isHeld(governor) && governor.holder_id === ctx.caller.actorId ? governor : undefined;
  lockAsking(ctx);
  const earlier = await earlierRefusal(ctx, call);
  if (earlier) return earlier;
  if (!held) await checkRoomToAsk(ctx);

  // As the agent wrote them, where refs are still refs.
  const content = {
    tool: call.operation.name,
    arguments: essence(loosen(call.operation.jsonSchema, call.raw) ?? {}),
  };
  const task = held ?? (named && !isClosed(named) ? named : undefined);
  const decision = await openDecision(ctx, {
    kind: 'permission',
    content,
    task,
    blocking: held !== undefined,
    minutes: DAY_MINUTES,
    callHash: hashOf(ctx, call),
  });
  if (held) await move(ctx, held, 'ask');
  return approvalRequired(call, decision);
}

/** Uses up the permission for a call that has just run, in the same transaction, or refuses the call. */
export async function usePermission(ctx: Context, call: Call): Promise<void> {
  const used = await ctx.db.rows(sql`
    update decisions set used_at = now() where used_at is null and id = (
      select id from decisions where ${forCall(ctx, call)} and choice = 'allow' and used_at is null and ${FRESH} limit 1)
    returning id`);
  if (used.length === 0) throw new RefusalToRecord(approvalRequired(call), (fresh) => request(fresh, call));
}
