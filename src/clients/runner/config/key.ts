// The runner's own key. It is an agent's, so unlike the stored login it may be used with no terminal.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../../core/errors.ts';
import { foldCase } from '../../../core/text.ts';
import { homeFolder } from '../../../platform/home.ts';
import { ask, call } from '../../cli/api.ts';
import { atTerminal, keyFor } from '../../cli/server.ts';
import { readIfThere } from '../git/files.ts';
import { isRefusal } from '../server.ts';
import { chosenAgent, type Overrides } from './workplace.ts';

/** A server that is away has ended no key. */
const hasEnded = (url: string, key: string) =>
  ask({ url, key }, 'whoami', '{}').then(
    () => false,
    (error) => isRefusal(error, 'unauthenticated'),
  );

/** The name of the runner's agent: the preset that all of these folders use, or else "runner". */
export function agentName(folders: string[], overrides: Overrides): string {
  const names = folders.flatMap((folder) => {
    try {
      return chosenAgent(folder, overrides).program ?? 'runner';
    } catch {
      // The folder's fault is reported when it is opened.
      return [];
    }
  });
  return new Set(names).size === 1 ? (names[0] as string) : 'runner';
}

const keyFile = (name: string) =>
  join(homeFolder(process.env), `runner-${encodeURIComponent(foldCase(name))}.key`);

/** The key stored for the agent of that name. If a person is there to make another, one that has ended is none. */
export async function storedKey(url: string, name: string, canMake: boolean): Promise<string | undefined> {
  const [storedUrl, stored] = readIfThere(keyFile(name)).split(/\s+/);
  return stored && storedUrl === url && !(canMake && (await hasEnded(url, stored))) ? stored : undefined;
}

/** The caller must be a person. */
export async function makeKey(url: string, name: string, say: (line: string) => void): Promise<string> {
  const { key } = await call('create_key', { name, expires: '1y' });
  mkdirSync(homeFolder(process.env), { recursive: true, mode: 0o700 });
  writeFileSync(keyFile(name), `${url} ${key}\n`, { mode: 0o600 });
  say(`Made a key for the agent ${name}, good for a year, and stored it in ${keyFile(name)}.`);
  return key;
}

/** NIGHTDESK_KEY, else the stored key, else a new one if a person is there to make it. */
export async function runnerKey(url: string, name: string, say: (line: string) => void): Promise<string> {
  if (process.env.NIGHTDESK_KEY?.trim()) return keyFor(url);
  const stored = await storedKey(url, name, atTerminal());
  if (stored) return stored;
  if (!atTerminal()) {
    throw new Refusal(
      'unauthenticated',
      "The runner has no key. Start it once at a terminal on the server's machine, where it makes its own, or set NIGHTDESK_KEY to one from `nightdesk key create NAME`.",
    );
  }
  return makeKey(url, name, say);
}
