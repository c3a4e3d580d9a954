import { createHash, randomBytes } from 'node:crypto';
import type { Credential } from '../../../core/caller.ts';

/** Secrets are 192 random bits, so one round of SHA-256 keeps a stolen database from yielding them. */
export const hashOf = (secret: string) => createHash('sha256').update(secret).digest('hex');

export const newSecret = () => randomBytes(24).toString('base64url');

export function newKey() {
  const key = `nd_${newSecret()}`;
  return { key, stored: { hash: hashOf(key), prefix: key.slice(0, 9) } };
}

/** A task key is told by its start, so that looking up any other key costs no more for it. */
const TASK_KEY = 'ndt_';

export const newTaskKey = () => TASK_KEY + newSecret();

export const keyCredential = (key: string): Credential => ({
  kind: key.startsWith(TASK_KEY) ? 'task' : 'key',
  hash: hashOf(key),
});

export const sessionCredential = (token: string): Credential => ({ kind: 'session', hash: hashOf(token) });
