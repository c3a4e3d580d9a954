import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseEnv } from 'node:util';
import envPaths from 'env-paths';

export type Environment = Record<string, string | undefined>;

export const defaultHome = envPaths('nightdesk', { suffix: '' }).data;

export function homeFolder(env: Environment): string {
  return resolve(env.NIGHTDESK_HOME || defaultHome);
}

/** The environment laid over the home folder's `.env`. An empty value counts as unset. */
export function withDotenv(env: Environment): Environment {
  const file = join(homeFolder(env), '.env');
  const saved = existsSync(file) ? parseEnv(new TextDecoder().decode(readFileSync(file))) : {};
  return Object.fromEntries([...Object.entries(saved), ...Object.entries(env)].filter(([, value]) => value));
}
