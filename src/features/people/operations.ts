import { createKey } from './access/create-key.ts';
import { getKey } from './access/get-key.ts';
import { getSettings } from './access/get-settings.ts';
import { listKeys } from './access/list-keys.ts';
import { regenerateKey } from './access/regenerate-key.ts';
import { revokeKey } from './access/revoke-key.ts';
import { updateSettings } from './access/update-settings.ts';
import { whoami } from './access/whoami.ts';
import { invitePerson } from './invite-person.ts';
import { listAgents } from './list-agents.ts';
import { listInvitations } from './list-invitations.ts';
import { listPeople } from './list-people.ts';
import { removePerson } from './remove-person.ts';
import { revokeInvitation } from './revoke-invitation.ts';
import { setPassword } from './set-password.ts';
import { setRole } from './set-role.ts';

export { createKey } from './access/create-key.ts';
export { openConnection } from './connections/open-connection.ts';
export { setPassword } from './set-password.ts';

export const peopleOperations = [
  whoami,
  createKey,
  listKeys,
  getKey,
  revokeKey,
  regenerateKey,
  getSettings,
  updateSettings,
  listPeople,
  listAgents,
  setPassword,
  invitePerson,
  listInvitations,
  revokeInvitation,
  setRole,
  removePerson,
] as const;
