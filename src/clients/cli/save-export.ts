// Writes an export to disk as it arrives. It is made beside its place and then renamed, so it is whole or not there.
import {
  createReadStream,
  existsSync,
  mkdirSync,
  mkdtempDisposableSync,
  readdirSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { JSONParser } from '@streamparser/json';
import { type ErrorBody, Refusal } from '../../core/errors.ts';
import { unreachable } from './api.ts';
import { keyFor, serverUrl } from './server.ts';

async function* download(input: object): AsyncGenerator<Uint8Array> {
  const url = serverUrl();
  const headers = { authorization: `Bearer ${keyFor(url)}`, 'content-type': 'application/json' };
  try {
    const response = await fetch(`${url}/api/v1/export_workspace`, {
      method: 'POST',
      headers,
      body: JSON.stringify(input),
    });
    if (response.ok && response.body) return yield* response.body;
    const { error } = (await response.json()) as ErrorBody;
    throw new Refusal(error.code, error.message, error.details);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const { cause, message } = error as Error & { cause?: NodeJS.ErrnoException };
    throw unreachable(url, cause?.code ?? message);
  }
}

async function wholeOrNot(path: string, write: (draft: string) => Promise<number>) {
  mkdirSync(dirname(path), { recursive: true });
  using beside = mkdtempDisposableSync(join(dirname(path), '.nightdesk-'));
  const draft = join(beside.path, 'draft');
  const tasks = await write(draft);
  renameSync(draft, path);
  return { path, tasks };
}

/** Hands `take` each value at `path`, and each chunk to `keep`. */
async function receive(
  input: object,
  path: string,
  take: (value: never) => void,
  keep?: (chunk: Uint8Array) => Promise<unknown>,
) {
  const parser = new JSONParser({ paths: [path], keepStack: false, stringBufferSize: 64 * 1024 });
  parser.onValue = ({ value }) => take(value as never);
  for await (const chunk of download(input)) {
    parser.write(chunk);
    await keep?.(chunk);
  }
  if (!parser.isEnded) throw new Refusal('unavailable', 'The export was cut short. Run it again.');
}

/** It replaces an earlier export, and no other file. */
export async function saveJson(given: string, project?: string) {
  const path = resolve(
    given,
    statSync(given, { throwIfNoEntry: false })?.isDirectory() ? 'nightdesk.json' : '',
  );
  const head = existsSync(path) ? await text(createReadStream(path, { end: 100 })) : '';
  if (head && !/^\s*\{\s*"nightdesk"/.test(head))
    throw new Refusal('conflict', `${path} is there already, and is not an export. Name another file.`);
  return wholeOrNot(path, async (draft) => {
    let tasks = 0;
    await using file = await open(draft, 'w', 0o600);
    await receive(
      { format: 'json', project },
      '$.tables.tasks.*',
      () => tasks++,
      (chunk) => file.appendFile(chunk),
    );
    return tasks;
  });
}

/** The tool looks for `backlog/` in the folder that it is run in. */
export async function saveBacklog(given: string, project?: string) {
  const path = resolve(given, /^\.?backlog$/.test(basename(resolve(given))) ? '' : 'backlog');
  if (existsSync(path) && readdirSync(path).length > 0)
    throw new Refusal('conflict', `${path} has files in it already. Move it away, or name another folder.`);
  return wholeOrNot(path, async (draft) => {
    let tasks = 0;
    for (const folder of ['tasks', 'archive/tasks']) mkdirSync(join(draft, folder), { recursive: true });
    await receive({ format: 'backlog_md', project }, '$.files.*', (file: { path: string; text: string }) => {
      // Whatever the server says, nothing is written outside the folder.
      if (!/^(config\.yml|(archive\/)?tasks\/[^/\\]+\.md)$/.test(file.path))
        throw new Refusal('unavailable', 'The server named a file outside the export.');
      writeFileSync(join(draft, file.path), file.text, { flag: 'wx' });
      if (file.path !== 'config.yml') tasks++;
    });
    return tasks;
  });
}
