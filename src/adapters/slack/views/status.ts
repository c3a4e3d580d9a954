// Where a workspace stands, for App Home and the slash command.
import type { types } from '@slack/bolt';
import type { ResultOf } from '../../../core/operation.ts';
import type { getDigest } from '../../../features/queue/operations.ts';
import { actions, context, inline, section } from './blocks.ts';
import { button, raiseButton } from './buttons.ts';
import { spending } from './spending.ts';

export type Digest = ResultOf<typeof getDigest>;

export function standing({ counts }: Digest): string {
  const parts = [
    `${counts.open_decisions} waiting for you`,
    `${counts.ready} ready for agents`,
    counts.claimed > 0 && `${counts.claimed} being worked on`,
    counts.blocked > 0 && `${counts.blocked} blocked`,
    counts.overdue > 0 && `${counts.overdue} overdue`,
  ];
  return parts.filter(Boolean).join(' · ');
}

export function statusBlocks(workspace: string, workspaceId: number, digest: Digest): types.KnownBlock[] {
  const { pause, budget } = digest;
  const id = String(workspaceId);
  const paused =
    pause &&
    `⏸ ${inline(pause.by, 100)} has paused all agents${pause.reason ? `: ${inline(pause.reason)}` : '.'}`;
  return [
    section([`*${inline(workspace, 100)}*`, paused, standing(digest)].filter(Boolean).join('\n')),
    context(`Spent of the night budget: ${spending(budget.spent, budget.cap)}`),
    actions([
      button('Add a task…', 'add', id),
      pause ? button('Resume agents', 'resume', id, true) : button('Pause agents', 'pause', id),
      ...(budget.cap ? [raiseButton(workspaceId, budget.cap)] : []),
    ]),
  ];
}
