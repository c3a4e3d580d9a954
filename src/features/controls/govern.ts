import type { Context } from '../../core/context.ts';
import { Refusal } from '../../core/errors.ts';
import { policyFor } from '../../core/permit.ts';
import type { Call } from '../../core/steps.ts';
import { checkNotPaused } from './pause.ts';
import { earlierRefusal, usePermission } from './permissions.ts';
import { checkWritesEnabled } from './rate.ts';

/** The pause and the key's policies, round an agent's write. */
export async function govern(ctx: Context, call: Call, handle: () => Promise<object>): Promise<object> {
  checkNotPaused(ctx.caller);
  checkWritesEnabled(ctx.caller);
  const asks = policyFor(ctx.caller, call.operation.name) === 'ask';
  const earlier = asks && (await earlierRefusal(ctx, call));
  if (earlier) throw earlier;
  // The call runs first and is rolled back if need be, so that nobody is asked about one that would fail.
  const result = await handle();
  if (asks || ctx.needsPermission) await usePermission(ctx, call);
  return result;
}

/** Holds a call to the policy of another tool, whose work it is about to do as well. */
export function obeyPolicyOf(ctx: Context, tool: string): void {
  const rule = policyFor(ctx.caller, tool);
  if (rule === 'ask') ctx.needsPermission = true;
  if (rule === 'deny')
    throw new Refusal(
      'forbidden',
      `This call would also do the work of ${tool}, which this key's policy denies.`,
    );
}

/** Gate 4: what the key's policy says of giving work to agents. By default a person must agree. */
export function mayDelegate({ caller }: Context): boolean {
  const rule = caller.key?.policies.delegate;
  if (rule !== 'deny') return rule === 'allow';
  throw new Refusal('forbidden', "This key's policy denies giving work to agents. Leave assignee out.");
}
