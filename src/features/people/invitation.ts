import { sql } from 'kysely';
import type { Role } from '../../../db/shapes.ts';

export interface InvitationRow {
  id: string;
  number: number;
  email: string;
  role: Role;
  expires_at: Date;
}

export const INVITATION = sql.raw('id, number, email, role, expires_at');

export const invitationView = ({ id, email, role, expires_at }: InvitationRow) => ({
  id,
  email,
  role,
  expires_at: expires_at.toISOString(),
});
