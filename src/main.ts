// The `nightdesk` command. The server's modules load only when a server command runs.
import { Command } from 'commander';
import { addServerCommands } from './commands/index.ts';
import { version } from './platform/package.ts';
import { SetupError } from './platform/setup-error.ts';

const program = new Command('nightdesk')
  .description('Queue tasks, let agents work them overnight, and answer their questions in one click.')
  .version(version)
  .showSuggestionAfterError()
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));

addServerCommands(program);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
