import { pauseAgents } from './pause-agents.ts';
import { restoreKey } from './restore-key.ts';
import { resumeAgents } from './resume-agents.ts';

export { CallLog } from './call-log.ts';
export { mayDelegate, obeyPolicyOf } from './govern.ts';
export { readPause } from './pause.ts';
export { setPolicy } from './set-policy.ts';
export { supervision } from './supervision.ts';
export { pauseAgents, resumeAgents };

export const controlOperations = [pauseAgents, resumeAgents, restoreKey] as const;
