// Workspaces, people, their agents, keys and settings.

export { agentNamed, findActor, isAgent, nameOf } from './access/actors.ts';
export { asSystem, authenticate } from './access/authenticate.ts';
export { emailAddress } from './access/email.ts';
export { liveKeyNamed } from './access/key-named.ts';
export {
  enableWrites,
  findKey,
  isKnownKey,
  isLive,
  issuePersonalKey,
  keyView,
  withinCallersLife,
} from './access/keys.ts';
export { hashOf, keyCredential, newTaskKey, sessionCredential } from './access/secrets.ts';
export {
  bucketLists,
  capArguments,
  changeSettings,
  morningBrief,
  nightBudget,
  nightHours,
  settingsTopic,
  weekStartsOn,
} from './access/settings.ts';
export { hasPassword, makeSignInLink } from './access/sign-in.ts';
export { actFor, createWorkspace, firstOwner } from './access/workspaces.ts';
export { countRequest } from './attempts.ts';
export { endConnection } from './connections/end-connection.ts';
export { consumeRecord, deleteRecord, findRecord, saveRecord } from './connections/records.ts';
export { providerSecrets } from './connections/secrets.ts';
export { join, showInvitation } from './join.ts';
export { accountsWith } from './person.ts';
export { endSession, SESSION_DAYS, type SignedIn } from './sessions.ts';
export { withPasswordsHashed } from './set-password.ts';
export { signInWithLink, signInWithPassword } from './sign-in.ts';
