import { z } from 'zod';
import { waitSeconds } from '../../core/fields.ts';
import { operation } from '../../core/operation.ts';
import { ref } from '../../core/refs.ts';
import { readPiece } from '../../core/size.ts';
import { decisionTopic } from './decision.ts';
import { decisionStatus, decisionView, findDecision } from './view.ts';

export const getDecision = operation({
  name: 'get_decision',
  description: 'Read a decision and its answer. Move on rather than wait long.',
  returns:
    '{decision}, with `answer: {choice, label, note, by, at}` once answered. With `offset`, a piece of its JSON',
  callers: 'anyone',
  toolset: 'work',
  forTaskKeys: true,
  effect: 'reads',
  input: { decision: ref('decision'), wait_seconds: waitSeconds(), offset: z.int().min(0).optional() },
  readOn: () => 'get_decision with offset 0 reads it all, in pieces',
  async run(ctx, input) {
    const row = await findDecision(ctx, input.decision);
    if (row.status === 'open') ctx.waitFor({ topics: [decisionTopic(row.id)] });
    const decision = decisionView(row, ctx.caller);
    if (input.offset === undefined) return { decision };
    return { decision: decisionStatus(row), ...readPiece(ctx.caller, decision, input.offset) };
  },
});
