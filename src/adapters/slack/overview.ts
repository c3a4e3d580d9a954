// Reads what App Home and the slash command show, through the operations, as the person.
import type { types } from '@slack/bolt';
import type { App } from '../../app.ts';
import { listDecisions } from '../../features/decisions/operations.ts';
import { getDigest } from '../../features/queue/operations.ts';
import type { Account } from './accounts.ts';
import { DIVIDER, section } from './views/blocks.ts';
import { listBlocks, type Room } from './views/decision-list.ts';
import { standing, statusBlocks } from './views/status.ts';

/** A message has room for this many workspaces of one Slack user. */
export const MOST_WORKSPACES = 4;

const HOME: Room = { blocks: 100, characters: 36_000 };

export const shareOf = ({ blocks, characters }: Room, parts: number): Room => ({
  blocks: Math.floor(blocks / parts) - 5,
  characters: characters / parts - 1500,
});

export async function statusOf({ pipeline }: App, { caller, workspace }: Account) {
  const digest = await pipeline.call(caller, getDigest, {});
  return { words: standing(digest), blocks: statusBlocks(workspace, caller.workspaceId, digest) };
}

export async function inboxOf({ pipeline }: App, { caller }: Account, room: Room, frozen = false) {
  const { items, total } = await pipeline.call(caller, listDecisions, {});
  const listing = {
    workspaceId: caller.workspaceId,
    decisions: items,
    open: items.map(({ ref }) => ref),
    total,
    frozen,
  };
  return { total, blocks: total > 0 ? listBlocks(listing, room) : [section('Nothing waits for you.')] };
}

export async function homeOf(app: App, accounts: Account[]): Promise<types.HomeView> {
  const shown = accounts.slice(0, MOST_WORKSPACES);
  const blocks = [];
  for (const account of shown) {
    const [status, inbox] = await Promise.all([
      statusOf(app, account),
      inboxOf(app, account, shareOf(HOME, shown.length)),
    ]);
    blocks.push(...status.blocks, DIVIDER, ...inbox.blocks, DIVIDER);
  }
  return { type: 'home', blocks: blocks.slice(0, -1) };
}
