// What a runner was told to do, and what it works with.
import type { Workplace } from './config/workplace.ts';
import type { Workplaces } from './config/workplaces.ts';
import type { Sandbox } from './sandbox/sandbox.ts';
import type { Server } from './server.ts';

export type RunCaps = Partial<Record<'max_tasks' | 'max_minutes' | 'max_cost_usd' | 'max_tokens', number>>;

export interface Plan {
  server: Server;
  /** The agent's name in Nightdesk. */
  name: string;
  workplaces: Workplaces;
  /** It serves every registered repository. */
  all: boolean;
  /** Absent with `--no-sandbox`. */
  sandbox: Sandbox | undefined;
  /** It takes only tasks that have all of these. */
  labels: string[] | undefined;
  parallel: number;
  taskMinutes: number;
  /** Aborts when the runner is told to stop. */
  stopping: AbortSignal;
  /** Tells the person what is happening. */
  say(line: string): void;
}

/** The arguments that ask the server for the tasks of these workplaces. */
export const wanted = ({ labels }: Plan, workplaces: Workplace[]) => ({
  labels,
  repositories: workplaces.map(({ known }) => known),
});
