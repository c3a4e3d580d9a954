// Finds a folder's `nightdesk.yaml`. It loads no YAML library, so that `nightdesk add` stays quick without one.
import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Refusal } from '../../../core/errors.ts';

export const SETTINGS_NAMES = ['nightdesk.yaml', 'nightdesk.yml'] as const;

/** While an agent works outside git, the sandbox puts an empty file where it must not make a real one. */
const hasContent = (path: string) => {
  const entry = statSync(path, { throwIfNoEntry: false });
  return entry !== undefined && (entry.isDirectory() || entry.size > 0);
};

/** The top of the checkout that a folder is in, if it is in one. */
export function checkoutAround(folder: string): string | undefined {
  if (hasContent(join(folder, '.git'))) return folder;
  return folder === dirname(folder) ? undefined : checkoutAround(dirname(folder));
}

/** The nearest one from `folder` up to the top of its checkout. Outside git, only the folder's own. */
export function findSettingsFile(folder: string, top = checkoutAround(folder) ?? folder): string | undefined {
  const [file, other] = SETTINGS_NAMES.map((name) => join(folder, name)).filter(hasContent);
  if (other) throw new Refusal('validation', `${folder} has both ${SETTINGS_NAMES.join(' and ')}. Keep one.`);
  return file ?? (folder === top ? undefined : findSettingsFile(dirname(folder), top));
}
