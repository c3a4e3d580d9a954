// The workplaces of one runner. They are read again at each wake, so that an edit to `nightdesk.yaml`, or an
// `init` in another repository, needs no restart.
import { Refusal } from '../../../core/errors.ts';
import { registeredFolders, registryFolder } from './registry.ts';
import type { Workplace } from './workplace.ts';

export function allRegistered(): string[] {
  const folders = registeredFolders();
  if (folders.length > 0) return folders;
  throw new Refusal(
    'precondition_failed',
    `No repository is registered in ${registryFolder()}. Run \`nightdesk init\` in each.`,
  );
}

export class Workplaces {
  private current: Workplace[] = [];
  /** The last fault of each folder, so that it is said once. */
  private readonly faults = new Map<string, string>();
  /** The folders whose agent or set-up fails, and which wait for the person. */
  readonly failing = new Set<string>();
  private readonly folders: () => string[];
  private readonly open: (folder: string) => Promise<Workplace>;
  private readonly say: (line: string) => void;

  constructor(folders: () => string[], open: Workplaces['open'], say: Workplaces['say']) {
    this.folders = folders;
    this.open = open;
    this.say = say;
  }

  get all(): Workplace[] {
    return this.current;
  }

  /** Why each folder that cannot be read is left out. */
  get unreadable(): string[] {
    return [...this.faults.values()];
  }

  /** Those that can take a task. */
  get working(): Workplace[] {
    return this.current.filter(({ cwd }) => !this.failing.has(cwd));
  }

  /** A folder that cannot be read is left out, with a word. If none can at the start, that is the runner's end. */
  async read(atStart = false): Promise<void> {
    const folders = this.folders();
    for (const folder of this.faults.keys()) if (!folders.includes(folder)) this.faults.delete(folder);
    const results = await Promise.allSettled(folders.map(this.open));
    const opened = results.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
    for (const [index, result] of results.entries()) {
      const folder = folders[index] as string;
      if (result.status === 'fulfilled') {
        if (this.faults.delete(folder)) this.say(`${folder} can be worked in again.`);
        continue;
      }
      if (atStart && opened.length === 0 && index === results.length - 1) throw result.reason;
      const message = `No task is worked in ${folder}: ${result.reason.message}`;
      if (this.faults.get(folder) !== message) this.say(message);
      this.faults.set(folder, message);
    }
    this.current = [...new Map(opened.map((workplace) => [workplace.cwd, workplace])).values()];
  }
}
