// What a runner was told to do, and what it works with.
import type { Agent } from './agents/agent.ts';
import type { Repository } from './git/repository.ts';
import type { Server } from './server.ts';

export type RunCaps = Partial<Record<'max_tasks' | 'max_minutes' | 'max_cost_usd' | 'max_tokens', number>>;

export interface Plan {
  server: Server;
  agent: Agent;
  /** The agent's name in Nightdesk. */
  name: string;
  cwd: string;
  /** Absent outside git, where every agent works in `cwd` itself. */
  repository: Repository | undefined;
  /** Where the worktrees and logs of this folder are kept. */
  store: string;
  setup: string | undefined;
  /** Which tasks it takes. */
  wanted: { project?: string; labels?: string[] };
  parallel: number;
  taskMinutes: number;
  /** Aborts when the runner is told to stop. */
  stopping: AbortSignal;
  /** Tells the person what is happening. */
  say(line: string): void;
}
