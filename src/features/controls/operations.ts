import { getActivity } from './activity/get-activity.ts';
import { getHealth } from './get-health.ts';
import { pauseAgents } from './pause-agents.ts';
import { restoreKey } from './restore-key.ts';
import { resumeAgents } from './resume-agents.ts';
import { undo } from './undo/undo.ts';
import { analyzeTables } from './upkeep/analyze-tables.ts';
import { emptyTrash } from './upkeep/empty-trash.ts';
import { forgetOld } from './upkeep/forget-old.ts';
import { trimFeed } from './upkeep/trim-feed.ts';

export { getActivity } from './activity/get-activity.ts';
export { placeEvents } from './activity/place-events.ts';
export { getHealth } from './get-health.ts';
export { pauseAgents } from './pause-agents.ts';
export { resumeAgents } from './resume-agents.ts';
export { setPolicy } from './set-policy.ts';

export const controlOperations = [
  getActivity,
  undo,
  getHealth,
  pauseAgents,
  resumeAgents,
  restoreKey,
] as const;

export const upkeepSweeps = [emptyTrash, forgetOld, trimFeed, analyzeTables];
