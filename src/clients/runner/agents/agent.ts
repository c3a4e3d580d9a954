// What the runner needs to know of an agent program.

/** What its output has shown so far. */
export interface Reading {
  cost_usd?: number;
  tokens?: number;
  /** The last thing that it said in words. */
  said?: string;
  /** What it wanted to run, and was not allowed to. */
  denied: string[];
  /** It could not reach its model: it is signed out, say, or over a usage limit. */
  unable?: boolean;
}

interface Start {
  url: string;
  /** The task key. It must not go into an argument, which other users can see. */
  key: string;
  /** A folder of the task's own, for the program's settings and state. */
  folder: string;
  /** The dollars that it may spend, if they are capped. */
  budget: number | undefined;
}

/** What a program needs in the sandbox, beyond what every task has. */
export interface Needs {
  /** Its model's provider, as hosts or whole addresses. */
  hosts: string[];
  /** The variables named like secrets that it reads. */
  secrets: RegExp;
  env: Record<string, string>;
  read: string[];
  write: string[];
  /** Called when it has ended. */
  close?(): void;
}

export interface Agent {
  title: string;
  /** The program that must be on the PATH. */
  program?: string;
  /** What the person should know of it before the night. */
  caveat?: string;
  /** It reports no cost, so no dollars are set aside for it. */
  costless?: true;
  /** SIGINT has it end its turn and report its cost. */
  interruptible?: true;
  /** How it reaches Nightdesk, for its prompt. */
  reach: string;
  /** A command that succeeds if it is signed in, and how a person signs in. */
  signIn?(): { check: [string, ...string[]]; advice: string } | undefined;
  /** Says so if a variable would have an API key billed in place of the person's subscription. */
  billingWarning?(): string | undefined;
  /** Fills `folder` with a copy of the person's settings, which the sandbox hides. */
  prepare?(folder: string): Needs;
  /** Nothing of the task is given here, so none of it can reach a shell or an argument. */
  argv(start: Start): [string, ...string[]];
  /** Gives the function that takes each line of JSON that one process prints. */
  reader(reading: Reading): (event: never) => void;
}

/** What the person adds to a preset. */
export interface Extras {
  allow: string[];
  args: string[];
  /** It runs in the runner's sandbox, so it may run any command. */
  sandboxed: boolean;
}

export const BY_TOOLS = 'Use the tools of the MCP server "nightdesk".';

/** The sum of those that are amounts, or nothing if none is. */
export function total(...values: unknown[]): number | undefined {
  const amounts = values.filter((value): value is number => Number.isFinite(value) && (value as number) >= 0);
  return amounts.length > 0 ? amounts.reduce((sum, amount) => sum + amount) : undefined;
}
