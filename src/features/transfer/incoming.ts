// The one shape that every format's reader yields, and that the writer takes.
import type { Criterion } from '../../../db/shapes.ts';

export interface SourceFile {
  path: string;
  text?: string;
}

export interface IncomingComment {
  author?: string;
  at?: Date;
  body: string;
}

export interface IncomingTask {
  /** What warnings call it, such as its file. */
  name: string;
  /** Its id where it comes from, in a form that outlasts edits. Two tasks may share one. */
  key: string;
  title: string;
  description: string;
  status: 'not_started' | 'in_progress' | 'done' | 'cancelled';
  /** It is not known to be work that is wanted now, as a draft is not, so it is never assigned. */
  tentative: boolean;
  archived: boolean;
  blocked_reason?: string;
  priority: number;
  labels: string[];
  references: string[];
  criteria: Criterion[];
  comments: IncomingComment[];
  /** `YYYY-MM-DD`, or an instant in ISO form. */
  due?: string;
  created_at?: Date;
  updated_at?: Date;
  closed_at?: Date;
  /** Links as they were written. The writer drops those that cannot stand. */
  parent?: IncomingTask;
  depends_on: IncomingTask[];
}

/** Reports something that could not be placed as it was written. */
export type Warn = (about: { name: string }, message: string) => void;

export interface Reader {
  /** Starts the `source` of its tasks. */
  format: string;
  /** What it reads, for the error when no reader fits. */
  reads: string;
  recognises(files: SourceFile[]): boolean;
  /** The tasks in the order in which they are numbered, which must not depend on the order of `files`. */
  read(files: SourceFile[], warn: Warn): Promise<IncomingTask[]>;
}
