import { type Command, Option } from 'commander';
import { clientCommand } from '../command.ts';

export function init(program: Command): void {
  clientCommand(
    program,
    'init',
    'set this repository up for the runner: write nightdesk.yaml, and make its project',
    ['init', 'init --project Shop --agent codex'],
  )
    .option('--project <title>', "by default the folder's name")
    .addOption(
      new Option('--agent <preset>', 'by default the one that is installed').choices(['claude', 'codex']),
    )
    .option('--cwd <folder>', 'the folder that gets the file; by default the top of this repository')
    .option('--move', 'work the project here, even if it has been worked in another repository')
    .action(async (options) => (await import('../../runner/init.ts')).init(options));
}
