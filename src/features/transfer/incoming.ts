// The one shape that every format's reader yields, and that the writer takes.
import type { NewCriterion } from '../../../db/shapes.ts';
import type { Upload } from './upload.ts';

export interface IncomingComment {
  author?: string;
  at?: string;
  body: string;
}

export interface Standing {
  status: 'not_started' | 'in_progress' | 'done' | 'cancelled';
  /** It is not known to be work that is wanted now, as a draft is not, so it is never assigned. */
  tentative: boolean;
  blocked_reason?: string;
}

/** The other tasks that one names, by their ids as they were written. */
export interface WrittenLinks {
  parent?: string[];
  dependency?: string[];
  subtask?: string[];
  dependent?: string[];
}

/** Times are instants in ISO form. */
export interface IncomingTask extends Standing {
  /** What warnings call it, such as its file or its row. */
  name: string;
  /** What links call it. Two tasks may share one. */
  ids: string[];
  /** Its id in a form that outlasts edits, where it has such a one. */
  key?: string;
  /** Tasks are numbered in the order of this, whatever the order of the input. Without it, in that order. */
  rank?: string;
  links: WrittenLinks;
  title: string;
  description?: string;
  archived?: boolean;
  priority?: number;
  labels?: string[];
  references?: string[];
  criteria?: NewCriterion[];
  comments?: IncomingComment[];
  /** `YYYY-MM-DD`, or an instant. */
  due?: string;
  created_at?: string;
  updated_at?: string;
  closed_at?: string;
  /** Fields that a task has no place for. They end its description. */
  rest?: [name: string, values: string[]][];
  /** What could not be placed as it was written. */
  notes?: string[];
}

/** Reports something that could not be placed as it was written. */
export type Warn = (about: { name: string }, message: string) => void;

export type DateOrder = 'day_first' | 'month_first';

export interface Reading {
  upload: Upload;
  /** The file, in a format that has one. */
  path: string;
  warn: Warn;
  timezone: string;
  dates?: DateOrder;
}

export type Named = Pick<IncomingTask, 'ids' | 'key' | 'archived'>;

/** Gives the task that `from` means by an id, and whether there were several to choose from. */
export type Finder<Task> = (id: string, from: Task) => { task: Task; ambiguous: boolean } | undefined;

export interface Reader {
  /** Starts the `source` of its tasks. */
  format: string;
  /** The format as people know it. */
  label: string;
  recognises(upload: Upload): boolean;
  read(reading: Reading): AsyncIterable<IncomingTask>;
  /**
   * How many tasks it has at least, a batch at a time. It is far quicker than `read`, so that a file with too many
   * is refused at once. It may yield nothing for a file that is too small to have too many.
   */
  count?(reading: Reading): AsyncIterable<number>;
  /** People write such a list afresh with the same titles, such as each month, so a title alone proves little. */
  reusesTitles?: true;
  /** For a format whose links do not spell ids as its tasks do. */
  finder?<Task extends Named>(tasks: Task[], upload: Upload): Promise<Finder<Task>>;
  /** An id that comes again is another version of its task, and the newest is taken. */
  versions?: true;
}
