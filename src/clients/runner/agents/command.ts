// Any program, as a line for the shell.
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { clip } from '../../../core/text.ts';
import { shellWord } from '../../../platform/shell.ts';
import { type Agent, total } from './agent.ts';

/** A line that the person wrote. If it begins with a relative path, that is looked for in `folders`, in order. */
export function inShell(line: string, folders: string[], args: string[] = []): [string, ...string[]] {
  const rooted = line.trim().replace(/^\.\.?\/[\w./-]+(?=\s|$)/, (path) => {
    const found = folders.map((folder) => resolve(folder, path)).find(existsSync);
    return found ? shellWord(found) : path;
  });
  // A script of several lines stops at the first that fails.
  return ['/bin/sh', rooted.includes('\n') ? '-ec' : '-c', [rooted, ...args.map(shellWord)].join(' ')];
}

export const command = (line: string, cwd: string, args: string[]): Agent => ({
  title: `\`${clip(line.trim(), 60)}\``,
  reach:
    'Use the MCP server at $NIGHTDESK_URL/mcp with the bearer token $NIGHTDESK_KEY, or the command `nightdesk` (criteria, comment, ask, plan, done, decline and release; each has --help).',
  // The person's own file, since the worktree's copy may be missing or an agent's work.
  argv: () => inShell(line, ['.', cwd], args),
  reader: (reading) => (event: { cost_usd?: number; total_cost_usd?: number; tokens?: number }) => {
    reading.cost_usd = total(event.cost_usd ?? event.total_cost_usd) ?? reading.cost_usd;
    reading.tokens = total(event.tokens) ?? reading.tokens;
  },
});
