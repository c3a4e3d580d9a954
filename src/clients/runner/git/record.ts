// What the runner remembers of one task's worktree. It is in the repository's git folder, where no task can write,
// and each change is on disk before the step that it describes, so that a runner that is killed can be followed.
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';

export interface Facts {
  branch?: string;
  /** For the commits that the runner makes. */
  message?: string;
  /** The commit that had all of the worktree's work when that was last saved. */
  saved?: string;
  /**
   * What was under way when this was written.
   * - `checkout`: the runner was replacing the files, so a missing one is not the task's doing.
   * - `setup` and `agent`: git in the worktree was using the task's private git folder.
   */
  step?: 'checkout' | 'setup' | 'agent';
  /** The set-up that has run to its end on the files as they are. */
  setUp?: string;
  /** When set-up last ended, in milliseconds. */
  setUpAt: number;
  /** The untracked paths that set-up made. */
  made: string[];
  /** The tracked files that set-up changed, each with the blob that it left. */
  rewritten: Record<string, string>;
  /** The commit that set-up ran on. */
  setUpOn?: string;
  /** The task's own files that are on no branch. */
  leftOut: string[];
  /** Each submodule's commit when it was last saved or checked out. */
  submodules: Record<string, string>;
  /** The base's commit that was last merged in. */
  base?: string;
  /** The task was last worked in another checkout, and the person has been asked for its branch. */
  moved?: true;
  /** Earlier tips of the branch, whose changes were moved onto a rewritten base. */
  replaced: string[];
  /** Files that a merge left in conflict. */
  conflicts: string[];
}

/** Something that the task must be told. Its id keeps it from being said twice. */
export interface Note {
  id: string;
  text: string;
}

const NEW: Facts = {
  setUpAt: 0,
  made: [],
  rewritten: {},
  leftOut: [],
  submodules: {},
  replaced: [],
  conflicts: [],
};

const read = (file: string) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined);

export class WorktreeRecord {
  private readonly factsFile: string;
  private readonly notesFile: string;

  constructor(folder: string, name: string) {
    this.factsFile = join(folder, `${name}.json`);
    this.notesFile = join(folder, `${name}.notes`);
  }

  read = (): Facts => ({ ...NEW, ...read(this.factsFile) });

  update(changes: Partial<Facts>): void {
    writeFileAtomic.sync(this.factsFile, JSON.stringify({ ...this.read(), ...changes }));
  }

  erase(): void {
    rmSync(this.factsFile, { force: true });
    this.forgetNotes();
  }

  /** Those that the server has yet to get. */
  notes = (): Note[] => read(this.notesFile) ?? [];

  note = (text: string): void => {
    const notes = this.notes();
    if (notes.some((note) => note.text === text)) return;
    writeFileAtomic.sync(this.notesFile, JSON.stringify([...notes, { id: randomUUID(), text }]));
  };

  /** It writes nothing, so it works on a full disk too. */
  forgetNotes(): void {
    rmSync(this.notesFile, { force: true });
  }
}
