import { type Command, InvalidArgumentError, Option } from 'commander';
import { clientCommand, listed, repeated } from '../command.ts';

/** An option that takes an amount above 0. */
const amount = (flags: string, description: string, most: number, whole = false) =>
  new Option(flags, description).argParser((text) => {
    const value = Number(text.trim().replace(/^\$/, ''));
    if (value > 0 && value <= most && (!whole || Number.isInteger(value))) return value;
    throw new InvalidArgumentError(
      `It must be a ${whole ? 'whole ' : ''}number above 0, and ${most} at most.`,
    );
  });

/** A watching runner has no wake to cap: each of its runs would begin afresh. */
const cap = (...option: Parameters<typeof amount>) => amount(...option).conflicts('watch');

export function runner(program: Command): void {
  clientCommand(
    program,
    'runner [args...]',
    'work the queue unattended, with a fresh agent and branch for each task',
    [
      'runner --once --max-cost 5',
      'runner --all --schedule 01:00',
      'runner --agent codex --watch --parallel 2 -- --model gpt-5',
      'runner --once --command "./my-agent"',
    ],
  )
    .usage('[options] [-- args]')
    .optionsGroup('Which agent, if not that of nightdesk.yaml:')
    .option('--agent <preset>', 'claude or codex; arguments after -- go to it')
    .addOption(
      new Option('--command <line>', 'any other program; it gets the task on standard input').conflicts(
        'agent',
      ),
    )
    .addOption(
      repeated(
        '--allow <command>',
        'with --no-sandbox, a command that Claude Code may run; repeat for more',
      ).conflicts('command'),
    )
    .option(
      '--name <name>',
      "its name in Nightdesk, if the runner makes its own key; by default the preset's",
    )
    .optionsGroup('When:')
    .addOption(new Option('--once', 'work the queue now, and exit').conflicts(['watch', 'schedule']))
    .addOption(new Option('--watch', 'work as soon as a task is ready').conflicts('schedule'))
    .option('--schedule <when>', 'a time such as 01:00, or a crontab expression, on this clock')
    .optionsGroup('What, and where:')
    .option('--project <title>', "only this project's tasks")
    .addOption(listed('-l, --label <labels>', 'only tasks with all of these labels'))
    .option('--cwd <folder>', 'the repository or folder to work in', '.')
    .addOption(
      new Option('--all', 'work in every repository that `nightdesk init` has registered').conflicts([
        'cwd',
        'project',
      ]),
    )
    .option('--base <branch>', "what tasks start from; by default the repository's default branch")
    .option('--setup <line>', 'prepares each new worktree, such as "npm ci"')
    .option('--worktrees <folder>', 'where worktrees and logs go')
    .option('--no-sandbox', 'let tasks do all that you can; each such run is marked')
    .optionsGroup('Limits, within the night budget:')
    .addOption(amount('--parallel <count>', 'tasks at a time', 32, true).default(1))
    .addOption(amount('--task-minutes <minutes>', 'for one task', 1440).default(60))
    .addOption(cap('--max-cost <dollars>', 'for one wake', 1e6))
    .addOption(cap('--max-tasks <count>', 'for one wake', 1e6, true))
    .addOption(cap('--max-minutes <minutes>', 'for one wake', 1e6))
    .addOption(cap('--max-tokens <count>', 'for one wake', 1e12, true))
    .action(async (args: string[], options) =>
      (await import('../../runner/index.ts')).startRunner({ ...options, args }),
    );
}
