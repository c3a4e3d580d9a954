// Reads `nightdesk.yaml` from the person's own checkout.
import { readFileSync, statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';
import { Refusal } from '../../../core/errors.ts';
import { type Settings, settingsIn } from './settings.ts';
import { LineFault } from './yaml.ts';

const LARGEST_BYTES = 64 * 1024;

/** With no file, every setting is absent. */
export function readSettingsFile(file: string | undefined): Settings {
  if (file === undefined) return settingsIn('');
  const entry = statSync(file);
  if (!entry.isFile() || entry.size > LARGEST_BYTES)
    throw new Refusal('validation', `${file} must be a file of ${LARGEST_BYTES / 1024} KB at most.`);
  try {
    return settingsIn(legacyHookDecode(readFileSync(file)));
  } catch (error) {
    const where = error instanceof LineFault ? `${file}, line ${error.line}` : file;
    throw new Refusal('validation', `${where}: ${(error as Error).message}`);
  }
}
