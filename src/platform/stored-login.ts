// Where the server on this machine listens, and its owner's key, for the CLI.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SetupError } from './setup-error.ts';

export interface StoredLogin {
  url: string;
  key: string;
}

const loginFile = (home: string) => join(home, 'login.json');

export function readLogin(home: string): StoredLogin | undefined {
  const file = loginFile(home);
  if (!existsSync(file)) return undefined;
  try {
    return JSON.parse(readFileSync(file, 'utf8'));
  } catch (error) {
    throw new SetupError(
      `Cannot read ${file} (${(error as Error).name}). Delete it and start the server again.`,
    );
  }
}

export function writeLogin(home: string, login: StoredLogin): void {
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const draft = `${loginFile(home)}.${process.pid}`;
  writeFileSync(draft, `${JSON.stringify(login, null, 2)}\n`, { mode: 0o600 });
  renameSync(draft, loginFile(home));
}
