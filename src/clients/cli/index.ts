import type { Command } from 'commander';
import { add } from './commands/add.ts';
import { ask } from './commands/ask.ts';
import { budget } from './commands/budget.ts';
import { callCommand } from './commands/call.ts';
import { claim } from './commands/claim.ts';
import { comment } from './commands/comment.ts';
import { completion } from './commands/completion.ts';
import { connect } from './commands/connect.ts';
import { criteria } from './commands/criteria.ts';
import { decide } from './commands/decide.ts';
import { done } from './commands/done.ts';
import { edit } from './commands/edit.ts';
import { health } from './commands/health.ts';
import { importCommand } from './commands/import.ts';
import { inbox } from './commands/inbox.ts';
import { init } from './commands/init.ts';
import { key } from './commands/key.ts';
import { list } from './commands/list.ts';
import { log } from './commands/log.ts';
import { mcp } from './commands/mcp.ts';
import { pause } from './commands/pause.ts';
import { policy } from './commands/policy.ts';
import { prime } from './commands/prime.ts';
import { project } from './commands/project.ts';
import { runner } from './commands/runner.ts';
import { runs } from './commands/runs.ts';
import { schedule } from './commands/schedule.ts';
import { search } from './commands/search.ts';
import { show } from './commands/show.ts';
import { today } from './commands/today.ts';
import { trash } from './commands/trash.ts';
import { undo } from './commands/undo.ts';
import { webhook } from './commands/webhook.ts';

export { clientCommand, printRefusal, usageRefusal } from './command.ts';

/** In the order of the help. A new command is a file in commands/ and a name here. */
const GROUPS = {
  'Tasks:': [add, list, show, search, edit, comment, done, trash, project, importCommand],
  'Your day:': [today, schedule],
  'Decisions:': [inbox, decide],
  'Nights:': [init, runner, runs, budget],
  'Staying in charge:': [pause, policy, log, undo, health],
  "Working a task, with an agent's key:": [claim, criteria, ask],
  'Agents and scripts:': [connect, key, webhook, prime, mcp, callCommand, completion],
};

/** The commands that reach the server over HTTP, from any machine. */
export function addClientCommands(program: Command): void {
  for (const [heading, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const addTo of commands) addTo(program);
  }
}
