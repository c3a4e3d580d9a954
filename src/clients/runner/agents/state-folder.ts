// In the sandbox an agent program keeps its state in a folder of the task's own. The person's folder stays hidden:
// it has their other conversations and their MCP servers' keys, and its hooks run outside the sandbox.
import { existsSync, readFileSync, realpathSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { entryAt, remove, writeNew } from '../git/files.ts';
import type { Needs } from './agent.ts';

interface Contents {
  /** The person's files and folders that the program may read, such as their instructions. */
  shared: string[];
  /** The file of the login. It is shared for writing too, since using a refresh token ends it. */
  login: string;
  /** Files to write, by name. */
  files: Record<string, string>;
}

/** The content of one of the person's settings files, or nothing if they have none. */
export function readSettings<Settings>(file: string, parse: (text: string) => unknown): Partial<Settings> {
  if (!existsSync(file)) return {};
  try {
    return parse(new TextDecoder().decode(readFileSync(file))) as Settings;
  } catch {
    // The parser's message quotes the file, which may hold a key.
    throw new Error(`${file} is not valid. Start the agent program once by hand, to see why.`);
  }
}

/** A program that renews its login by renaming a file has replaced the link. The person's copy is then dead. */
function returnLogin(ours: string, theirs: string): void {
  const [renewed, original] = [entryAt(ours), statSync(theirs, { throwIfNoEntry: false })];
  if (!renewed?.isFile() || !original || renewed.mtimeMs <= original.mtimeMs || renewed.size > 1_000_000)
    return;
  try {
    writeFileAtomic.sync(theirs, JSON.stringify(JSON.parse(readFileSync(ours, 'utf8'))));
  } catch {
    // It is no login, so the person keeps theirs.
  }
  remove(ours);
}

export function fillStateFolder(folder: string, from: string, { shared, login, files }: Contents) {
  const close = () => returnLogin(join(folder, login), join(from, login));
  // For a runner that was killed before it could.
  close();
  const link = (name: string) => {
    remove(join(folder, name));
    if (!existsSync(join(from, name))) return [];
    const real = realpathSync(join(from, name));
    symlinkSync(real, join(folder, name));
    return real;
  };
  for (const [name, content] of Object.entries(files)) writeNew(join(folder, name), content);
  return { read: shared.flatMap(link), write: [login].flatMap(link), close } satisfies Partial<Needs>;
}
