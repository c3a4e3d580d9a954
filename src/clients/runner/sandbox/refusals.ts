// Says what the sandbox refused, with the line of `nightdesk.yaml` that would allow it.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { clip } from '../../../core/text.ts';
import { joined } from '../../cli/text.ts';
import { isWithin } from '../git/files.ts';
import type { Access } from './access.ts';

/** For each kind. */
const MOST_SHOWN = 10;

/** Programs try to write to these as a matter of course, and on Linux they are the task's own. */
const HARMLESS =
  process.platform === 'linux' ? /^\/(dev|proc|sys|tmp)(\/|$)/ : /^\/(dev|private\/var\/folders)\//;

/**
 * Writes that programs try and do without. `mkdir -p` tries each folder on its way, git renews the time of each
 * object that it reuses, pnpm looks for a folder that it can write to, and Python and `nightdesk` cache their
 * compiled code.
 */
const isRoutine = (call: string, path: string) =>
  (call.startsWith('mkdir') && existsSync(path)) ||
  /utime|write-times/.test(call) ||
  /\/(__pycache__|\.compile-cache|_tmp_\d+_\w+$)/.test(path);

export class Refusals {
  private readonly hosts = new Set<string>();
  private readonly paths = new Set<string>();
  private readonly protectedPaths = new Set<string>();

  /** Takes lines such as `deny network-outbound example.com:443 (…)` and `deny openat /etc/hosts`. */
  add(lines: string[], access: Access): void {
    for (const line of lines) {
      const host = /deny network-outbound (\S+:\d+)/.exec(line)?.[1];
      const [, call, path] = /deny(?:\(\d+\))? (?!file-read|network)(\S+) (\/.*)/.exec(line) ?? [];
      if (host) this.hosts.add(host.replace(/:(80|443)$/, ''));
      if (!call || !path || isRoutine(call, path)) continue;
      const isIn = (folders: string[]) => folders.some((folder) => isWithin(path, folder));
      if (isIn(access.protectedPaths)) this.protectedPaths.add(fromHome(path));
      else if (!HARMLESS.test(path) || isIn(access.paths.readable)) this.paths.add(path);
    }
  }

  /** Nothing, if nothing was refused. */
  toString(): string {
    const hosts = [...this.hosts].slice(0, MOST_SHOWN);
    const folders = [...new Set([...this.paths].map(toAllow))].slice(0, MOST_SHOWN);
    const allowing = joined(', ', [
      hosts.length > 0 && `hosts: ${yamlList(hosts)}`,
      folders.length > 0 && `write: ${yamlList(folders)}`,
    ]);
    const refused = joined(', and ', [
      hosts.length > 0 && `connections to ${some(this.hosts)}`,
      folders.length > 0 && `writes to ${some([...this.paths].map(fromHome))}`,
    ]);
    return joined(' ', [
      this.protectedPaths.size > 0 &&
        `The sandbox kept the task from changing ${some(this.protectedPaths)}, which no task may.`,
      refused &&
        `The sandbox refused ${refused}. If the work needs that, add to nightdesk.yaml: \`sandbox: { ${allowing} }\``,
    ]);
  }
}

const fromHome = (path: string) => (isWithin(path, homedir()) ? join('~', relative(homedir(), path)) : path);

/** Folders that many programs share, such as `~` and `~/.config`. The person is never advised to allow one whole. */
const isWide = (folder: string) =>
  /^(~(\/\.(config|cache|local(\/\w+)?))?|\/[^/]*)$/.test(folder) || isWithin(homedir(), folder);

/** The folder of a path, or else the path. If the task tried to make a wide folder, what it wanted there is not known. */
const toAllow = (path: string) =>
  [dirname(path), path].map(fromHome).find((folder) => !isWide(folder)) ?? `${fromHome(path)}/SUBFOLDER`;

/** A name that a task chose cannot end the list and add a setting of its own. */
const yamlValue = (value: string) =>
  /^[\w~/][\w./:-]*\w$/.test(value) ? value : JSON.stringify(value).replaceAll('`', '\\x60');

const yamlList = (values: string[]) => `[${values.map((value) => yamlValue(clip(value, 200))).join(', ')}]`;

function some(names: Iterable<string>): string {
  const all = [...names].map((name) => `\`${clip(name, 200).replaceAll('`', "'")}\``);
  return (
    all.slice(0, MOST_SHOWN).join(', ') +
    (all.length > MOST_SHOWN ? ` and ${all.length - MOST_SHOWN} more` : '')
  );
}
