// The `nightdesk` command. The server's modules load only when a server command runs.
import { Command } from 'commander';
import { addClientCommands, clientCommand, printRefusal, usageRefusal } from './clients/cli/index.ts';
import { addServerCommands } from './commands/index.ts';
import { Refusal } from './core/errors.ts';
import { version } from './platform/package.ts';
import { SetupError } from './platform/setup-error.ts';

// Read here, because a command line that cannot be parsed is refused in JSON too.
const output = { json: process.argv.includes('--json') };

// A reader such as `head` may leave before all is printed.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const program = new Command('nightdesk')
  .description('Queue tasks, let agents work them overnight, and answer their questions in one click.')
  .version(version)
  .showSuggestionAfterError()
  .helpCommand(false)
  .configureHelp({
    minWidthToWrap: 20,
    subcommandTerm: (command) => `${command.name()} ${command.usage().replace('[options]', '').trim()}`,
  })
  .configureOutput({ outputError: (message) => printRefusal(output, usageRefusal(message)) })
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));

addClientCommands(program);
addServerCommands(program);
clientCommand(
  program,
  'doctor',
  "check the server and your key, and in a repository try the runner's sandbox, set-up and checks",
  ['doctor'],
).action(async (options) => (await import('./commands/doctor.ts')).doctor(options));
program
  .command('demo')
  .description('try Nightdesk in a throwaway workspace, with a scripted agent and a sample backlog')
  .action(async () => (await import('./commands/demo/index.ts')).demo());

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof Refusal) printRefusal(output, error);
  else if (error instanceof SetupError) {
    console.error(error.message);
    process.exitCode = 1;
  } else throw error;
}
