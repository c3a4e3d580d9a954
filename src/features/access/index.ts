import { createKey } from './create-key.ts';
import { getSettings } from './get-settings.ts';
import { listKeys } from './list-keys.ts';
import { regenerateKey } from './regenerate-key.ts';
import { revokeKey } from './revoke-key.ts';
import { updateSettings } from './update-settings.ts';
import { whoami } from './whoami.ts';

export { findActor, isAgent, nameOf } from './actors.ts';
export { asSystem, authenticate } from './authenticate.ts';
export { isKnownKey, issuePersonalKey, withinCallersLife } from './keys.ts';
export { hashOf, keyCredential } from './secrets.ts';
export { capArguments, changeSettings, nightBudget, nightHours, settingsTopic } from './settings.ts';
export { makeSignInLink, redeemSignInLink } from './sign-in.ts';
export { actFor, addPerson, createWorkspace, firstOwner } from './workspaces.ts';

export const accessOperations = [
  whoami,
  createKey,
  listKeys,
  revokeKey,
  regenerateKey,
  getSettings,
  updateSettings,
] as const;
