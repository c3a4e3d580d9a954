// The runner's own key. It is an agent's, so unlike the stored login it may be used with no terminal.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../../core/errors.ts';
import { foldCase } from '../../../core/text.ts';
import { homeFolder } from '../../../platform/home.ts';
import { ask, call } from '../../cli/api.ts';
import { atTerminal, keyFor } from '../../cli/server.ts';
import { isRefusal } from '../server.ts';

/** A server that is away has ended no key. */
const hasEnded = (url: string, key: string) =>
  ask({ url, key }, 'whoami', '{}').then(
    () => false,
    (error) => isRefusal(error, 'unauthenticated'),
  );

/** NIGHTDESK_KEY, else the key stored for the agent of that name, else a new one if a person is there to make it. */
export async function runnerKey(url: string, name: string, say: (line: string) => void): Promise<string> {
  if (process.env.NIGHTDESK_KEY?.trim()) return keyFor(url);
  const file = join(homeFolder(process.env), `runner-${encodeURIComponent(foldCase(name))}.key`);
  const [storedUrl, stored] = existsSync(file) ? readFileSync(file, 'utf8').split(/\s+/) : [];
  if (stored && storedUrl === url && !(atTerminal() && (await hasEnded(url, stored)))) return stored;
  if (!atTerminal()) {
    throw new Refusal(
      'unauthenticated',
      "The runner has no key. Start it once at a terminal on the server's machine, where it makes its own, or set NIGHTDESK_KEY to one from `nightdesk key create NAME`.",
    );
  }
  const { key } = await call('create_key', { name, expires: '1y' });
  writeFileSync(file, `${url} ${key}\n`, { mode: 0o600 });
  say(`Made a key for the agent ${name}, good for a year, and stored it in ${file}.`);
  return key;
}
