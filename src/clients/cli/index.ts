import type { Command } from 'commander';
import { add } from './commands/add.ts';
import { callCommand } from './commands/call.ts';
import { connect } from './commands/connect.ts';
import { decide } from './commands/decide.ts';
import { health } from './commands/health.ts';
import { importCommand } from './commands/import.ts';
import { inbox } from './commands/inbox.ts';
import { key } from './commands/key.ts';
import { list } from './commands/list.ts';
import { log } from './commands/log.ts';
import { pause } from './commands/pause.ts';
import { policy } from './commands/policy.ts';
import { show } from './commands/show.ts';
import { undo } from './commands/undo.ts';
import { webhook } from './commands/webhook.ts';

export { printRefusal, usageRefusal } from './command.ts';

/** In the order of the help. A new command is a file in commands/ and a name here. */
const GROUPS = {
  'Tasks:': [add, list, show, undo, importCommand],
  'Decisions:': [inbox, decide],
  'Staying in charge:': [pause, policy, log, health],
  'Agents and scripts:': [connect, key, webhook, callCommand],
};

/** The commands that reach the server over HTTP, from any machine. */
export function addClientCommands(program: Command): void {
  for (const [heading, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const addTo of commands) addTo(program);
  }
}
