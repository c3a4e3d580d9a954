// The pause, policies, the history, undo and upkeep.

export { cursorAt, endOfFeed, feedCursor } from './activity/feed.ts';
export { CallLog } from './call-log.ts';
export { mayDelegate, obeyPolicyOf } from './govern.ts';
export { handOver } from './hand-over.ts';
export { readPause } from './pause.ts';
export { supervision } from './supervision.ts';
export { readBacklog } from './upkeep/backlog.ts';
export { checkInvariants } from './upkeep/invariants.ts';
