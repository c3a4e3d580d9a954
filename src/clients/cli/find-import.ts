// Finds what there is to import at a path: a file, a Backlog.md folder, or what a repository keeps in the usual places.
import {
  closeSync,
  existsSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
} from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { FAILSAFE_SCHEMA, load } from 'js-yaml';
import { Refusal } from '../../core/errors.ts';
import { notImportable, READABLE, type Source, TASK_FOLDERS } from '../upload.ts';

const ROOT_CONFIG = 'backlog.config.yml';
const USUAL_FILES = [
  '.taskmaster/tasks/tasks.json',
  'tasks/tasks.json',
  'tasks.json',
  '.beads/issues.jsonl',
  'issues.jsonl',
  'nightdesk.json',
];

interface Found {
  origin: string;
  sources: Source[];
}

const isFolder = (path: string) => existsSync(path) && statSync(path).isDirectory();

/** Links are listed but not followed: one in a cloned repository could point at any private file. */
function sourceOf(file: string, path: string): Source {
  const stats = lstatSync(file);
  if (!stats.isFile()) return { path, size: 0 };
  function read(from: number, to: number) {
    const bytes = Buffer.allocUnsafe(to - from);
    const descriptor = openSync(file, 'r');
    try {
      return bytes.subarray(0, readSync(descriptor, bytes, { position: from }));
    } finally {
      closeSync(descriptor);
    }
  }
  return { path, size: stats.size, read };
}

const oneFile = (origin: string, name = basename(origin)): Found => ({
  origin,
  sources: [sourceOf(origin, name)],
});

function configuredFolder(repository: string): string[] {
  const file = join(repository, ROOT_CONFIG);
  if (!existsSync(file)) return [];
  const config = load(readFileSync(file, 'utf8'), { schema: FAILSAFE_SCHEMA, filename: file }) as Record<
    string,
    unknown
  >;
  const named = config.backlog_directory ?? config.backlogDirectory;
  return typeof named === 'string' ? [named] : [];
}

function markdownIn(root: string, folder: string): Source[] {
  return readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = `${folder}/${entry.name}`;
    if (entry.name.startsWith('.')) return [];
    if (entry.isDirectory()) return markdownIn(root, path);
    return /\.(md|markdown)$/i.test(path) ? [sourceOf(join(root, path), path)] : [];
  });
}

function backlogAt(folder: string, repository: string): Found[] {
  const sources = TASK_FOLDERS.filter((name) => isFolder(join(folder, name))).flatMap((name) =>
    markdownIn(folder, name),
  );
  if (sources.length === 0) return [];
  const origin = realpathSync(folder);
  const config = [
    join(origin, 'config.yml'),
    join(origin, 'config.yaml'),
    join(repository, ROOT_CONFIG),
    join(dirname(origin), ROOT_CONFIG),
  ].find(existsSync);
  return [{ origin, sources: config ? [sourceOf(config, 'config.yml'), ...sources] : sources }];
}

function inFolder(path: string): Found {
  const folders = new Set(
    [...configuredFolder(path), 'backlog', '.backlog'].map((name) => resolve(path, name)),
  );
  const files = USUAL_FILES.map((name) => join(realpathSync(path), name)).filter(existsSync);
  const found = [
    ...[...folders].flatMap((folder) => backlogAt(folder, path)),
    ...files.map((file) => oneFile(file)),
  ];
  // Last, since Task Master also keeps Markdown in a folder called tasks.
  const [only, another] = found.length > 0 ? found : backlogAt(path, path);
  if (another)
    throw new Refusal(
      'validation',
      `${path} holds more than one backlog. Name one: ${found.map(({ origin }) => origin).join(', ')}.`,
    );
  if (only) return only;
  const isTaskFolder = TASK_FOLDERS.includes(basename(resolve(path)));
  throw notImportable(path, isTaskFolder ? ` Try ${dirname(resolve(path))}.` : '');
}

export function findImport(path: string): Found {
  if (!existsSync(path)) throw new Refusal('not_found', `There is nothing at ${path}.`);
  if (isFolder(path)) return inFolder(path);
  const extension = extname(path).toLowerCase();
  if (READABLE.includes(extension)) return oneFile(realpathSync(path), basename(path));
  throw notImportable(path, /^\.(xlsx?|ods|numbers)$/.test(extension) ? ' Save the sheet as CSV.' : '');
}
