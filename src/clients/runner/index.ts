// `nightdesk runner`: says what it will do, and does it.
import { ERROR_CODES, Refusal } from '../../core/errors.ts';
import { print } from '../cli/command.ts';
import { reportPage } from '../cli/views/report.ts';
import { announce } from './banner.ts';
import { type Options, planFrom } from './config/options.ts';
import { Presence } from './loop/presence.ts';
import { readSchedule } from './loop/schedule.ts';
import { Wakes } from './loop/wakes.ts';
import type { RunCaps } from './plan.ts';

/** For a single run that did not come to its own end. */
const EXIT_CODES: Record<string, number> = {
  paused: ERROR_CODES.agents_paused.exit,
  agents_failing: 1,
  interrupted: 1,
  abandoned: 1,
};

export async function startRunner(options: Options): Promise<void> {
  const schedule = options.schedule === undefined ? undefined : readSchedule(options.schedule);
  if (!schedule && !options.watch && !options.once)
    throw new Refusal('validation', 'Say when to work: --once, --watch, or --schedule 01:00.');
  const {
    maxTasks: max_tasks,
    maxMinutes: max_minutes,
    maxCost: max_cost_usd,
    maxTokens: max_tokens,
  } = options;
  const given = Object.entries({ max_tasks, max_minutes, max_cost_usd, max_tokens });
  const caps: RunCaps = Object.fromEntries(given.filter(([, most]) => most !== undefined));
  using held = new DisposableStack();
  const plan = await planFrom(options, held);
  await announce(plan, caps);

  const presence = new Presence(plan, schedule?.text ?? (options.watch ? 'watch' : 'once'));
  const wakes = new Wakes(
    plan,
    presence,
    ({ report }) => report && print(options, { report }, (ended) => `\n${reportPage(ended.report)}\n`),
  );
  const missed = await presence.arrive();
  try {
    if (schedule) await wakes.follow(schedule, caps, missed);
    else if (options.watch) await wakes.watch();
    else {
      const ending = await wakes.once(caps);
      const report = ending?.report;
      if (!report && options.json) console.log('{"report":null}');
      const unread = plan.workplaces.unreadable.length > 0 ? 1 : 0;
      process.exitCode = (ending && EXIT_CODES[report?.stopped ?? 'abandoned']) ?? unread;
    }
  } finally {
    plan.server.patienceMs = 0;
    // Ctrl-C is a person's choice. Any other end, a shutdown for one, may cost them a night.
    // A single run is never listed once it has stopped, but its record says which tasks its key is used for.
    await presence.leave(options.once === true || plan.stopping.reason !== 'SIGINT');
  }
}
