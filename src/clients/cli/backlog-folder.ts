// Finds a Backlog.md folder and reads its files. The server makes sense of them.
import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { Refusal } from '../../core/errors.ts';

const TASK_FOLDERS = ['tasks', 'completed', 'drafts', 'archive/tasks', 'archive/drafts'];
const ROOT_CONFIG = 'backlog.config.yml';
const MOST_BYTES = 100 * 1024 * 1024;

const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();

function readText(file: string): string {
  const bytes = readFileSync(file);
  if (isUtf8(bytes) && !bytes.includes(0)) return bytes.toString();
  throw new Refusal(
    'validation',
    `${file} is not text in UTF-8, or holds a NUL. Save it as plain UTF-8, or move it away.`,
  );
}

function configuredFolder(repository: string): string[] {
  const file = join(repository, ROOT_CONFIG);
  if (!existsSync(file)) return [];
  const config = load(readText(file), { schema: FAILSAFE_SCHEMA, filename: file }) as Record<string, unknown>;
  const named = config.backlog_directory ?? config.backlogDirectory;
  return typeof named === 'string' ? [named] : [];
}

function locate(path: string): string {
  if (!existsSync(path)) throw new Refusal('not_found', `There is nothing at ${path}.`);
  const folder = (isFolder(path) ? [...configuredFolder(path), 'backlog', '.backlog', '.'] : [])
    .map((name) => resolve(path, name))
    .find((candidate) => TASK_FOLDERS.some((name) => isFolder(join(candidate, name))));
  if (folder) return realpathSync(folder);
  const hint = TASK_FOLDERS.includes(basename(resolve(path))) ? ` Try ${dirname(resolve(path))}.` : '';
  throw new Refusal(
    'validation',
    `${path} is not something that Nightdesk can import. It reads a Backlog.md folder (one with tasks/, completed/ or drafts/ in it), or the repository that holds one.${hint}`,
  );
}

/** Links are listed but not followed: one in a cloned repository could point at any private file. */
function markdownIn(root: string, folder: string): { path: string; plain: boolean }[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.name.startsWith('.')) return [];
    if (entry.isDirectory()) return markdownIn(root, path);
    return /\.(md|markdown)$/i.test(path) ? [{ path, plain: entry.isFile() }] : [];
  });
}

function gather(path: string) {
  const origin = locate(path);
  const found = TASK_FOLDERS.filter((name) => isFolder(join(origin, name))).flatMap((name) =>
    markdownIn(origin, name),
  );
  let bytes = 0;
  const read = (file: string) => {
    bytes += statSync(file).size;
    if (bytes <= MOST_BYTES) return readText(file);
    throw new Refusal(
      'validation',
      `${origin} holds more than 100 MB of tasks, which is the limit for an import.`,
    );
  };
  const files = found.map(({ path, plain }) => ({
    path,
    text: plain ? read(join(origin, path)) : undefined,
  }));
  const config = [
    join(origin, 'config.yml'),
    join(origin, 'config.yaml'),
    join(path, ROOT_CONFIG),
    join(dirname(origin), ROOT_CONFIG),
  ].find(existsSync);
  if (found.length === 0)
    throw new Refusal('validation', `${origin} has no task files (Markdown, in the format of Backlog.md).`);
  return { origin, files: config ? [...files, { path: 'config.yml', text: read(config) }] : files };
}

/** `import_tasks`' `origin` and `files`, for a repository or its backlog folder. */
export function readBacklogFolder(path: string) {
  try {
    return gather(path);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal('validation', `Cannot read ${path}: ${(error as Error).message}`);
  }
}
